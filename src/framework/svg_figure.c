#include "framework/svg_figure.h"

#include <inttypes.h>
#include <string.h>
#include <utf8proc.h>

enum {
    MARGIN = 12,
    COMFORTABLE_WIDTH = 900,
    MAX_PIXELS = 2000,
    PARAGRAPH_SIZE = 13,
    FEWEST_COLUMNS = 36,
    MAX_PARAGRAPH_LINES = 40,
};

/* The colours are Okabe and Ito's, which stay apart for colour-blind readers. None carries a
 * meaning alone: each goes with a shape, a sign or a word. */
static const char STYLE[] =
    ".gadgetry text{font-family:'DejaVu Sans Mono',Menlo,'Liberation Mono',monospace;"
    "fill:#1c2430;white-space:pre}"
    ".gadgetry .paper{fill:#fff}"
    ".gadgetry .title,.gadgetry .letter{font-weight:bold}"
    ".gadgetry text.quiet{fill:#5b6675}"
    ".gadgetry .space{fill:#0072b2;text-decoration:underline;text-decoration-style:dotted}"
    ".gadgetry .cell{fill:#fff;stroke:#5b6675}"
    ".gadgetry .blank{fill:#eef1f5;stroke:#d3d9e2}"
    ".gadgetry text.broken{fill:#b84a00;font-weight:bold}"
    ".gadgetry text.used{fill:#737e8e;text-decoration:line-through}";

void figure_print(struct figure *figure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&figure->body, format, arguments);
    va_end(arguments);
    scope_tick(figure->scope, 100);
}

void figure_cover(struct figure *figure, struct rectangle area)
{
    bool is_first = !figure->has_extent;
    figure->left = is_first ? area.x : MIN(figure->left, area.x);
    figure->top = is_first ? area.y : MIN(figure->top, area.y);
    figure->right = is_first ? area.x + area.width : MAX(figure->right, area.x + area.width);
    figure->bottom = is_first ? area.y + area.height : MAX(figure->bottom, area.y + area.height);
    figure->has_extent = true;
}

void figure_check_size(struct figure *figure, struct location where, double shapes)
{
    if (shapes > MAX_FIGURE_SHAPES)
        scope_fail(figure->scope, where, "the picture would have %.0f shapes, and the limit is %d",
                   shapes, MAX_FIGURE_SHAPES);
}

void figure_rectangle(struct figure *figure, const char *look, struct rectangle area, int radius)
{
    figure_cover(figure, area);
    figure_print(figure,
                 "<rect class=\"%s\" x=\"%" PRId64 "\" y=\"%" PRId64 "\" width=\"%" PRId64
                 "\" height=\"%" PRId64 "\"",
                 look, area.x, area.y, area.width, area.height);
    figure_print(figure, radius ? " rx=\"%d\"/>\n" : "/>\n", radius);
}

/* Control characters become Unicode's pictures of them. */
static uint32_t printable(uint32_t character)
{
    if (character < ' ')
        return 0x2400 + character;
    bool is_excluded = character - 0x7F <= 0x20 || character - 0xD800 < 0x800 ||
                       character == 0xFFFE || character == 0xFFFF;
    return is_excluded ? 0xFFFD : character;
}

static void add_escaped(struct buffer *out, uint32_t character)
{
    switch (character) {
    case '<': buffer_add_string(out, "&lt;"); break;
    case '>': buffer_add_string(out, "&gt;"); break;
    case '&': buffer_add_string(out, "&amp;"); break;
    case '"': buffer_add_string(out, "&quot;"); break;
    default: buffer_add_character(out, printable(character));
    }
}

void figure_escape(struct buffer *out, struct text text)
{
    for (uint32_t character; text_take_character(&text, &character);)
        add_escaped(out, character);
}

static int64_t character_columns(uint32_t character)
{
    return utf8proc_charwidth((utf8proc_int32_t)printable(character));
}

int64_t text_columns(struct text text)
{
    int64_t columns = 0;
    for (uint32_t character; text_take_character(&text, &character);)
        columns += character_columns(character);
    return columns;
}

int64_t columns_width(int64_t columns, int64_t size)
{
    return (columns * size * 61 + 99) / 100;
}

static void cover_text(struct figure *figure, struct lettering lettering, int64_t columns)
{
    static const int THOUSAND_COSINES[12] = {1000,  866,  500,  0, -500, -866,
                                             -1000, -866, -500, 0, 500,  866};
    int64_t width = columns_width(columns, lettering.size), half = lettering.size * 2 / 3;
    int64_t cosine = THOUSAND_COSINES[lettering.angle / 30],
            sine = THOUSAND_COSINES[(lettering.angle / 30 + 9) % 12];
    for (int corner = 0; corner < 4; corner++) {
        int64_t along = width * (corner % 2) - width * (int64_t)lettering.anchor / 2;
        int64_t aside = corner / 2 ? half : -half;
        figure_cover(figure,
                     (struct rectangle){lettering.x + (along * cosine - aside * sine) / 1000,
                                        lettering.y + (along * sine + aside * cosine) / 1000});
    }
}

/* In a clue a space counts, so it must show. */
static bool is_clue(const char *look)
{
    return strncmp(look, "clue", 4) == 0;
}

void figure_text(struct figure *figure, struct lettering lettering, struct text text)
{
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    cover_text(figure, lettering, text_columns(text));
    figure_print(figure,
                 "<text class=\"%s\" x=\"%" PRId64 "\" y=\"%" PRId64 "\" font-size=\"%" PRId64
                 "\"%s",
                 lettering.look, lettering.x, lettering.y + lettering.size * 35 / 100,
                 lettering.size, anchors[lettering.anchor]);
    if (lettering.angle)
        figure_print(figure, " transform=\"rotate(%d %" PRId64 " %" PRId64 ")\"", lettering.angle,
                     lettering.x, lettering.y);
    figure_print(figure, ">");
    bool shows_spaces = is_clue(lettering.look);
    for (uint32_t character; text_take_character(&text, &character);) {
        if (character == ' ' && shows_spaces)
            figure_print(figure, "<tspan class=\"space\"> </tspan>");
        else
            add_escaped(&figure->body, character);
    }
    figure_print(figure, "</text>\n");
}

void figure_character(struct figure *figure, struct lettering lettering, uint32_t character)
{
    utf8proc_uint8_t bytes[4];
    utf8proc_ssize_t size = utf8proc_encode_char((utf8proc_int32_t)printable(character), bytes);
    figure_text(figure, lettering, (struct text){(char *)bytes, (char *)bytes + size});
}

int64_t figure_zoom(const struct figure *figure)
{
    int64_t side = MAX(figure->right - figure->left, (figure->bottom - figure->top) * 2 / 3);
    return MAX((side + COMFORTABLE_WIDTH / 2) / COMFORTABLE_WIDTH, 1);
}

struct text take_wrapped_line(struct text *rest, int64_t columns, bool at_spaces)
{
    struct text line = {rest->start, rest->start}, ahead = *rest;
    const char *space = NULL;
    for (uint32_t character; text_take_character(&ahead, &character); line.end = ahead.start) {
        space = at_spaces && character == ' ' ? line.end : space;
        if ((columns -= character_columns(character)) < 0) {
            line.end = space ? space : line.end;
            rest->start = line.end + (space != NULL);
            return line;
        }
    }
    rest->start = rest->end;
    return line;
}

void figure_paragraph(struct figure *figure, const char *look, struct text text)
{
    int64_t size = PARAGRAPH_SIZE * figure_zoom(figure);
    int64_t columns = MAX((figure->right - figure->left) * 100 / (61 * size), FEWEST_COLUMNS);
    struct lettering lettering = {look, figure->left, figure->bottom + size * 5 / 4, size};
    for (int line = 0; !text_is_empty(text); line++, lettering.y += size * 7 / 5) {
        if (line == MAX_PARAGRAPH_LINES) {
            lettering.look = "quiet";
            figure_text(figure, lettering,
                        text_of(scope_print(figure->scope, "... and %zu more characters",
                                            text_character_count(text))));
            return;
        }
        figure_text(figure, lettering, take_wrapped_line(&text, columns, !is_clue(look)));
    }
}

struct finished_figure figure_finish(struct figure *figure, struct text title, const char *type)
{
    int64_t zoom = figure_zoom(figure);
    if (!figure->in_play && !text_is_empty(title)) {
        int64_t columns = MAX((figure->right - figure->left) / (11 * zoom), FEWEST_COLUMNS);
        struct text rest = title;
        struct buffer line = {.scope = figure->scope};
        buffer_add(&line, take_wrapped_line(&rest, columns, true));
        buffer_add_string(&line, text_is_empty(rest) ? "" : "...");
        figure_text(figure,
                    (struct lettering){"title", figure->left, figure->top - 22 * zoom, 18 * zoom},
                    buffer_text(&line));
    }
    struct rectangle view = {figure->left - MARGIN * zoom, figure->top - MARGIN * zoom};
    view.width = figure->right + MARGIN * zoom - view.x;
    view.height = figure->bottom + MARGIN * zoom - view.y;
    int64_t shrink = (MAX(view.width, view.height) + MAX_PIXELS - 1) / MAX_PIXELS;
    struct finished_figure finished = {.width = MAX(view.width / shrink, 1),
                                       .height = MAX(view.height / shrink, 1)};
    struct buffer drawn = figure->body;
    figure->body = (struct buffer){.scope = figure->scope};
    figure_print(figure,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"gadgetry\" width=\"%" PRId64
                 "\" height=\"%" PRId64 "\" viewBox=\"%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64
                 "\" xml:space=\"preserve\">\n<title>",
                 finished.width, finished.height, view.x, view.y, view.width, view.height);
    figure_escape(&figure->body, text_is_empty(title) ? text_of(type) : title);
    figure_print(figure, "</title>\n<style>%s%s%s</style>\n", STYLE, figure->style,
                 figure->regions.count ? REGION_STYLE : "");
    figure_rectangle(figure, "paper", view, 0);
    buffer_add(&figure->body, buffer_text(&drawn));
    figure_print(figure, "</svg>\n");
    finished.svg = buffer_text(&figure->body);
    return finished;
}
