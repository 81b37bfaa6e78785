#include "api/batch/pages.h"

#include <inttypes.h>

#include "base/containers/interner.h"
#include "framework/svg_figure.h"

/* In tenths of a millimetre. */
enum {
    MARGIN = 150,
    TITLE_SIZE = 64,
    CAPTION_SIZE = 40,
    NOTE_SIZE = 30,
    NOTE_LINE = 42,
    CAPTION = 70,
    GAP = 80,
    /* What ten pixels of a picture get: enough to write in, and more if it is the only one. */
    LEAST_SCALE = 19,
    MOST_SCALE = 30,
    LONE_SCALE = 45,
    /* Nine cards fit either paper, below a title and two lines of rules. */
    CARD_WIDTH = 600,
    CARD_HEIGHT = 780,
    CARD_MARGIN = 40,
    CARDS_ACROSS = 3,
    CARDS_A_PAGE = 9,
    CARDS_TOP = 330,
    MARK_GAP = 15,
    MARK_LENGTH = 40,
};

struct press {
    struct scope *scope;
    struct print_run run;
    int64_t width, height; /* of the paper */
    struct text title;
    text_array documents;
    struct buffer out;
    int64_t page_count;
    int64_t top;              /* of this page, in `out` */
    int64_t x, y, row_height; /* on the page */
};

static struct text string_in(const json_t *object, const char *member)
{
    const json_t *string = json_object_get(object, member);
    return json_is_string(string) ? json_text(string) : text_of("");
}

static int64_t number_in(const json_t *object, const char *member)
{
    return json_integer_value(json_object_get(object, member));
}

/* Null unless it was finished, for which `height` is the last member. */
static const json_t *picture_of(const json_t *result, bool is_answer)
{
    const json_t *picture = is_answer ? json_object_get(result, "answer") : result;
    return json_object_get(picture, "height") ? picture : NULL;
}

/* ---- Paper ---- */

static const char *in_millimetres(struct scope *scope, int64_t length)
{
    return length % 10 ? scope_print(scope, "%" PRId64 ".%" PRId64 "mm", length / 10, length % 10)
                       : scope_print(scope, "%" PRId64 "mm", length / 10);
}

static void finish_document(struct press *press)
{
    int64_t height = press->top + press->height;
    struct buffer whole = {.scope = press->scope};
    buffer_print(&whole,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%s\" height=\"%s\" viewBox=\"0 "
                 "0 %" PRId64 " %" PRId64 "\">\n<title>",
                 in_millimetres(press->scope, press->width), in_millimetres(press->scope, height),
                 press->width, height);
    figure_escape(&whole, press->title);
    buffer_print(&whole, "</title>\n<style>@page{size:%s;margin:0}</style>\n%s</svg>\n",
                 press->run.is_letter ? "letter" : "A4", buffer_string(&press->out));
    ARRAY_PUSH(press->scope, press->documents, buffer_text(&whole));
    buffer_truncate(&press->out, 0);
}

/* The lettering's look is the weight of its font, and its `y` is the baseline's. */
static void print_words(struct press *press, struct lettering at, struct text words)
{
    buffer_print(&press->out,
                 "<text x=\"%" PRId64 "\" y=\"%" PRId64 "\" font-size=\"%" PRId64
                 "\" font-weight=\"%s\" font-family=\"'DejaVu Sans Mono',Menlo,monospace\">",
                 at.x, press->top + at.y, at.size, at.look);
    figure_escape(&press->out, words);
    buffer_add_string(&press->out, "</text>\n");
}

/* In bold, and smaller or at last cut short if it is too wide. */
static void print_heading(struct press *press, struct lettering at, int64_t width,
                          struct text words)
{
    at.look = "bold";
    at.size = MAX(MIN(at.size, width * 100 / columns_width(MAX(text_columns(words), 1), 100)),
                  at.size * 3 / 5);
    int64_t columns = width * 100 / columns_width(1, 100 * at.size);
    struct buffer line = {.scope = press->scope};
    buffer_add(&line, take_wrapped_line(
                          &words, text_columns(words) > columns ? columns - 3 : columns, false));
    buffer_add_string(&line, text_is_empty(words) ? "" : "...");
    print_words(press, at, buffer_text(&line));
}

static void new_page(struct press *press, bool has_answers)
{
    if (press->run.is_paged && press->page_count)
        finish_document(press);
    press->top = press->run.is_paged ? 0 : press->page_count * press->height;
    press->page_count++;
    buffer_print(&press->out,
                 "<rect class=\"page\" y=\"%" PRId64 "\" width=\"%" PRId64 "\" height=\"%" PRId64
                 "\" fill=\"#fff\"/>\n",
                 press->top, press->width, press->height);
    struct buffer heading = {.scope = press->scope};
    bool is_named = !text_equals(press->title, text_of("Puzzles"));
    buffer_add_string(&heading, !has_answers ? "" : is_named ? "Answers: " : "Answers");
    if (!has_answers || is_named)
        buffer_add(&heading, press->title);
    print_heading(press,
                  (struct lettering){.x = MARGIN, .y = MARGIN + TITLE_SIZE / 4, .size = TITLE_SIZE},
                  press->width - 2 * (int64_t)MARGIN, buffer_text(&heading));
    press->x = MARGIN;
    press->y = MARGIN + TITLE_SIZE / 2;
    press->row_height = 0;
}

/* The rules of each kind of puzzle among these, or the notation of each kind of answer. */
static void print_notes(struct press *press, size_t first, size_t end, bool of_answers)
{
    struct interner seen = {.scope = press->scope};
    int64_t columns = (press->width - 2 * (int64_t)MARGIN) * 100 / columns_width(100, NOTE_SIZE);
    for (size_t i = first; i < end; i++) {
        struct text note = string_in(picture_of(press->run.results[i], of_answers), "note");
        uint32_t known = interner_count(&seen);
        if (text_is_empty(note) || interner_add(&seen, note.start, text_size(note)) < known)
            continue;
        press->y += known ? NOTE_LINE / 2 : 0;
        while (!text_is_empty(note))
            print_words(press,
                        (struct lettering){"normal", MARGIN, press->y += NOTE_LINE, NOTE_SIZE},
                        take_wrapped_line(&note, columns, true));
    }
}

/* As large as the area allows, up to that scale. */
static struct rectangle fitted(const json_t *picture, struct rectangle area, int64_t scale)
{
    int64_t width = number_in(picture, "width"), height = number_in(picture, "height");
    area.width = MAX(MIN(MIN(area.width, width * scale / 10), area.height * width / height), 1);
    area.height = MAX(area.width * height / width, 1);
    return area;
}

static void print_picture(struct press *press, const json_t *picture, struct rectangle area)
{
    buffer_print(&press->out,
                 "<svg x=\"%" PRId64 "\" y=\"%" PRId64 "\" width=\"%" PRId64 "\" height=\"%" PRId64
                 "\" viewBox=\"0 0 %" PRId64 " %" PRId64 "\">\n%s</svg>\n",
                 area.x, press->top + area.y, area.width, area.height, number_in(picture, "width"),
                 number_in(picture, "height"), string_in(picture, "svg").start);
}

/* Such as "3. Honeycomb (easy)". A lone puzzle needs no number, nor a name that is the title. */
static struct text caption_of(const struct press *press, size_t index, bool with_grade)
{
    struct buffer caption = {.scope = press->scope};
    struct text name = string_in(press->run.results[index], "name"),
                grade = string_in(press->run.results[index], "grade");
    if (press->run.count > 1)
        buffer_print(&caption, "%zu. ", index + 1);
    if (!text_is_empty(name) && !text_equals(name, press->title)) {
        buffer_add(&caption, name);
        buffer_add_string(&caption, " ");
    }
    if (with_grade && !text_is_empty(grade))
        buffer_print(&caption, caption.bytes.count ? "(%s)" : "Grade: %s", grade.start);
    return text_trim(buffer_text(&caption));
}

/* ---- Rows of pictures ---- */

/* In a third of the page's width, a half or all of it: the least in which it can be read. */
static void flow(struct press *press, size_t index, bool is_answer)
{
    const json_t *picture = picture_of(press->run.results[index], is_answer);
    int64_t inner = press->width - 2 * (int64_t)MARGIN + GAP, bottom = press->height - MARGIN;
    int64_t share = (int64_t)MIN(press->run.count, 3);
    while (share > 1 && number_in(picture, "width") * LEAST_SCALE / 10 > inner / share - GAP)
        share--;
    int64_t slot = inner / share - GAP, scale = press->run.count == 1 ? LONE_SCALE : MOST_SCALE;
    if (press->x + slot > press->width - MARGIN) {
        press->x = MARGIN;
        press->y += press->row_height + GAP;
        press->row_height = 0;
    }
    bool is_first = press->x == MARGIN && press->y < press->height / 4;
    if (!is_first &&
        press->y + CAPTION + fitted(picture, (struct rectangle){0, 0, slot, bottom}, scale).height >
            bottom) {
        new_page(press, is_answer);
        press->y += GAP / 2;
    }
    struct rectangle area = fitted(
        picture,
        (struct rectangle){press->x, press->y + CAPTION, slot, bottom - press->y - CAPTION}, scale);
    area.x += share == 1 ? (slot - area.width) / 2 : 0;
    print_heading(
        press,
        (struct lettering){.x = press->x, .y = press->y + CAPTION * 2 / 3, .size = CAPTION_SIZE},
        slot, caption_of(press, index, !is_answer));
    print_picture(press, picture, area);
    press->x += slot + GAP;
    press->row_height = MAX(press->row_height, CAPTION + area.height);
}

static void print_rows(struct press *press, bool of_answers)
{
    bool has_begun = false;
    for (size_t i = 0; i < press->run.count; i++) {
        if (!picture_of(press->run.results[i], of_answers))
            continue;
        if (!has_begun) {
            new_page(press, of_answers);
            print_notes(press, 0, press->run.count, of_answers);
            press->y += GAP / 2;
        }
        has_begun = true;
        flow(press, i, of_answers);
    }
}

/* ---- Cards ---- */

/* Outside the cards, where no cut can miss them and leave a line on an edge. */
static void print_cut_marks(struct press *press, struct rectangle cards)
{
    buffer_add_string(&press->out, "<path class=\"cut\" stroke=\"#000\" stroke-width=\"2\" d=\"");
    for (int64_t x = cards.x, y = press->top + cards.y; x <= cards.x + cards.width; x += CARD_WIDTH)
        buffer_print(&press->out, "M%" PRId64 " %" PRId64 "v-%dM%" PRId64 " %" PRId64 "v%d", x,
                     y - MARK_GAP, MARK_LENGTH, x, y + cards.height + MARK_GAP, MARK_LENGTH);
    for (int64_t y = cards.y; y <= cards.y + cards.height; y += CARD_HEIGHT)
        buffer_print(&press->out, "M%" PRId64 " %" PRId64 "h-%dM%" PRId64 " %" PRId64 "h%d",
                     cards.x - MARK_GAP, press->top + y, MARK_LENGTH,
                     cards.x + cards.width + MARK_GAP, press->top + y, MARK_LENGTH);
    buffer_add_string(&press->out, "\"/>\n");
}

static void print_card(struct press *press, size_t index, bool is_back, struct rectangle card)
{
    const json_t *result = press->run.results[index], *picture = picture_of(result, is_back);
    struct rectangle area = {card.x + CARD_MARGIN, card.y + CARD_MARGIN + CAPTION,
                             CARD_WIDTH - 2 * CARD_MARGIN,
                             CARD_HEIGHT - 2 * (CARD_MARGIN + CAPTION)};
    if (!picture)
        return;
    print_heading(press,
                  (struct lettering){.x = area.x, .y = area.y - CAPTION / 3, .size = CAPTION_SIZE},
                  area.width, caption_of(press, index, false));
    struct rectangle shown = fitted(picture, area, MOST_SCALE);
    shown.x += (area.width - shown.width) / 2;
    shown.y += is_back ? 0 : (area.height - shown.height) / 2;
    print_picture(press, picture, shown);
    if (!is_back)
        print_words(
            press,
            (struct lettering){"normal", area.x, area.y + area.height + CAPTION * 2 / 3, NOTE_SIZE},
            string_in(result, "grade"));
}

/* The backs are mirrored, for a sheet that is turned on its long edge. */
static void print_cards(struct press *press, bool has_backs)
{
    for (size_t first = 0; first < press->run.count; first += CARDS_A_PAGE) {
        int64_t count = (int64_t)MIN(press->run.count - first, CARDS_A_PAGE);
        struct rectangle cards = {(press->width - (int64_t)CARDS_ACROSS * CARD_WIDTH) / 2,
                                  CARDS_TOP, (int64_t)CARDS_ACROSS * CARD_WIDTH,
                                  (count + CARDS_ACROSS - 1) / CARDS_ACROSS * CARD_HEIGHT};
        for (int is_back = 0; is_back <= has_backs; is_back++) {
            new_page(press, is_back);
            print_notes(press, first, first + (size_t)count, is_back);
            print_cut_marks(press, cards);
            for (int64_t i = 0; i < count; i++) {
                int64_t column = is_back ? CARDS_ACROSS - 1 - i % CARDS_ACROSS : i % CARDS_ACROSS;
                print_card(press, first + (size_t)i, is_back,
                           (struct rectangle){cards.x + column * CARD_WIDTH,
                                              cards.y + i / CARDS_ACROSS * CARD_HEIGHT});
            }
        }
    }
}

/* A lone puzzle has its name, or else its type's. */
static struct text title_of(struct scope *scope, struct print_run run)
{
    if (run.title || run.count != 1)
        return text_of(run.title ? run.title : "Puzzles");
    struct text name = string_in(run.results[0], "name"), type = string_in(run.results[0], "type");
    if (!text_is_empty(name))
        return name;
    char *words = scope_string(scope, type.start, text_size(type));
    for (char *at = words; *at; at++)
        *at = (char)(*at == '-' ? ' ' : at == words ? *at - 'a' + 'A' : *at);
    return text_of(words);
}

text_array print_pages(struct scope *scope, struct print_run run)
{
    struct press press = {scope, run, run.is_letter ? 2159 : 2100, run.is_letter ? 2794 : 2970,
                          .out.scope = scope};
    press.title = title_of(scope, run);
    size_t pictures = 0, cards = 0, answers = 0;
    for (size_t i = 0; i < run.count; i++) {
        pictures += picture_of(run.results[i], false) != NULL;
        answers += picture_of(run.results[i], true) != NULL;
        cards += json_is_true(json_object_get(picture_of(run.results[i], false), "is_card"));
    }
    if (pictures == 0)
        return press.documents;
    if (cards == pictures) {
        print_cards(&press, answers > 0);
    } else {
        print_rows(&press, false);
        print_rows(&press, true);
    }
    finish_document(&press);
    return press.documents;
}
