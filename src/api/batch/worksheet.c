#include "api/batch/worksheet.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "framework/svg_figure.h"

/* In tenths of a millimetre. A pixel of a picture gets from 1.6 of those, to stay legible, to 3. */
enum {
    PAGE_WIDTH = 2100,
    PAGE_HEIGHT = 2970,
    MARGIN = 150,
    HEADING = 120,
    CAPTION = 70,
    GAP = 80,
    INNER_WIDTH = PAGE_WIDTH - 2 * MARGIN,
    INNER_HEIGHT = PAGE_HEIGHT - 2 * MARGIN - HEADING - CAPTION,
    LEAST_SCALE = 16,
    MOST_SCALE = 30,
};

/* Results come on any thread, so they are kept in memory that belongs to no scope. */
struct worksheet {
    struct outlet outlet;
    char **results; /* as JSON */
    size_t count, capacity;
    bool is_out_of_memory;
};

static void release(void *argument)
{
    struct worksheet *worksheet = argument;
    for (size_t i = 0; i < worksheet->count; i++)
        free(worksheet->results[i]);
}

struct worksheet *worksheet_new(struct scope *scope, size_t count, struct outlet outlet)
{
    struct worksheet *worksheet = NEW(scope, struct worksheet, 1);
    *worksheet = (struct worksheet){outlet, NEW(scope, char *, count), .capacity = count};
    scope_defer(scope, release, worksheet);
    return worksheet;
}

int worksheet_receive(const gadgetry_result *result, void *user)
{
    struct worksheet *worksheet = user;
    if (*result->output && worksheet->count < worksheet->capacity) {
        size_t size = strlen(result->output) + 1;
        char *copy = worksheet->results[worksheet->count++] = malloc(size);
        if (copy)
            memcpy(copy, result->output, size);
        worksheet->is_out_of_memory |= !copy;
    }
    return worksheet->is_out_of_memory ||
           (*result->messages &&
            !deliver(worksheet->outlet, (gadgetry_result){result->status, "", result->messages}));
}

struct press {
    struct buffer out;
    const char *heading;
    int64_t page_count;
    int64_t x, y, row_height; /* on the page */
};

static void print_words(struct press *press, int64_t x, int64_t y, int size, struct text words)
{
    buffer_print(&press->out,
                 "<text x=\"%" PRId64 "\" y=\"%" PRId64
                 "\" font-size=\"%d\" font-weight=\"bold\" font-family=\"'DejaVu Sans "
                 "Mono',Menlo,monospace\">",
                 x, y + (press->page_count - 1) * PAGE_HEIGHT, size);
    figure_escape(&press->out, words);
    buffer_add_string(&press->out, "</text>\n");
}

static void new_page(struct press *press)
{
    buffer_print(&press->out,
                 "<rect class=\"page\" y=\"%" PRId64
                 "\" width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n",
                 press->page_count++ * PAGE_HEIGHT, PAGE_WIDTH, PAGE_HEIGHT);
    print_words(press, MARGIN, MARGIN + HEADING / 2, 64, text_of(press->heading));
    press->x = MARGIN;
    press->y = MARGIN + HEADING;
    press->row_height = 0;
}

static void print_caption(struct press *press, size_t number, const json_t *name, int64_t width)
{
    struct buffer caption = {.scope = press->out.scope};
    buffer_print(&caption, "%zu.%s", number, name ? " " : "");
    struct text rest = text_of(name ? json_string_value(name) : "");
    for (uint32_t character; text_take_character(&rest, &character);) {
        if (text_columns(buffer_text(&caption)) + 4 > width / 25 && text_columns(rest) > 2) {
            buffer_add_string(&caption, "...");
            break;
        }
        buffer_add_character(&caption, character);
    }
    print_words(press, press->x, press->y + CAPTION * 2 / 3, 40, buffer_text(&caption));
}

/* In a third of the page's width, a half or all of it: the least in which it can be read. */
static void place(struct press *press, size_t number, const json_t *name, const json_t *picture)
{
    int64_t width = json_integer_value(json_object_get(picture, "width"));
    int64_t height = json_integer_value(json_object_get(picture, "height"));
    int64_t share = 3;
    while (share > 1 && width * LEAST_SCALE / 10 > (INNER_WIDTH + GAP) / share - GAP)
        share--;
    int64_t slot = (INNER_WIDTH + GAP) / share - GAP;
    int64_t shown_width = MIN(MIN(slot, width * MOST_SCALE / 10), INNER_HEIGHT * width / height);
    int64_t shown_height = shown_width * height / width;
    if (press->x + slot > PAGE_WIDTH - MARGIN) {
        press->x = MARGIN;
        press->y += press->row_height + GAP;
        press->row_height = 0;
    }
    if (press->y + CAPTION + shown_height > PAGE_HEIGHT - MARGIN)
        new_page(press);
    print_caption(press, number, name, slot);
    buffer_print(&press->out,
                 "<svg x=\"%" PRId64 "\" y=\"%" PRId64 "\" width=\"%" PRId64 "\" height=\"%" PRId64
                 "\" viewBox=\"0 0 %" PRId64 " %" PRId64 "\">\n%s</svg>\n",
                 press->x, (press->page_count - 1) * PAGE_HEIGHT + press->y + CAPTION, shown_width,
                 shown_height, width, height, json_string_value(json_object_get(picture, "svg")));
    press->x += slot + GAP;
    press->row_height = MAX(press->row_height, CAPTION + shown_height);
}

void worksheet_deliver(struct worksheet *worksheet, struct scope *scope)
{
    if (worksheet->is_out_of_memory)
        scope_stop(scope, FAILURE_MEMORY);
    struct press press = {{scope}};
    for (int answers = 0; answers < 2; answers++) {
        press.heading = answers ? "Answers" : "Puzzles";
        press.y = PAGE_HEIGHT;
        for (size_t i = 0; i < worksheet->count; i++) {
            struct scope *scratch = scope_open(scope);
            struct source source = {"render", text_of(worksheet->results[i])};
            const json_t *result = document_parse(scratch, &source, source.text).root,
                         *picture = answers ? json_object_get(result, "answer") : result;
            if (json_object_get(picture, "height")) /* the last member of a finished picture */
                place(&press, i + 1, json_object_get(result, "name"), picture);
            scope_close(scratch);
        }
    }
    struct buffer whole = {.scope = scope};
    buffer_print(&whole,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"210mm\" height=\"%" PRId64
                 "mm\" viewBox=\"0 0 %d %" PRId64 "\">\n"
                 "<title>Puzzles</title>\n<style>@page{size:A4;margin:0}</style>\n%s</svg>\n",
                 press.page_count * PAGE_HEIGHT / 10, PAGE_WIDTH, press.page_count * PAGE_HEIGHT,
                 buffer_string(&press.out));
    if (press.page_count)
        deliver(worksheet->outlet, (gadgetry_result){GADGETRY_OK, buffer_string(&whole), ""});
}
