/* An SVG picture in the making. It grows to hold whatever is drawn on it. Coordinates are whole
 * numbers, so that no locale or rounding can change the text. */
#ifndef FRAMEWORK_SVG_FIGURE_H
#define FRAMEWORK_SVG_FIGURE_H

#include "framework/region.h"
#include "io/json.h"

enum { CELL = 40, MAX_FIGURE_SHAPES = 2000000 };

struct rectangle {
    int64_t x, y, width, height;
};

struct figure {
    struct scope *scope;
    struct buffer body;
    /* What is asked for. */
    region_array regions;
    bool is_position; /* the attachment is where play has got to, and no solution */
    size_t turn;      /* the moves that led there */
    bool in_play;     /* a front end supplies the words, and wants cells and cards marked */
    bool is_still;    /* for paper, so nothing may move */
    json_t *scene;    /* if not null, a type that can fills this in place of drawing */

    /* The type's own CSS. Pictures on one page share their styles, so a rule that refines a common
     * one must be more specific, and not merely later. */
    const char *style;
    const char *rules, *notation; /* for paper: how to play, and how to read an answer; or null */
    bool is_card;                 /* on paper it suits a card, with its answer on the back */
    const char *fault;            /* the first rule that the attachment breaks */
    int64_t left, top, right, bottom;
    bool has_extent;
};

void figure_print(struct figure *figure, const char *format, ...) PRINTF_LIKE(2);

/* Makes room for something that the caller prints itself. */
void figure_cover(struct figure *figure, struct rectangle area);

/* Fails if the picture would have more shapes than any viewer can show. */
void figure_check_size(struct figure *figure, struct location where, double shapes);

/* `look` is one or more classes of the common style (svg_figure.c) or the type's, and may be
 * followed by further attributes, as in "cell\" data-cell=\"3". */
void figure_rectangle(struct figure *figure, const char *look, struct rectangle area, int radius);

enum anchor { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END };

/* `y` is that of the middle of the letters. The angle is clockwise, and a multiple of 30 degrees.
 */
struct lettering {
    const char *look;
    int64_t x, y, size;
    enum anchor anchor;
    int angle;
};

/* Any text stays text: it is escaped, and what XML cannot hold is replaced. */
void figure_text(struct figure *figure, struct lettering lettering, struct text text);
void figure_character(struct figure *figure, struct lettering lettering, uint32_t character);
void figure_escape(struct buffer *out, struct text text);

/* In characters of ordinary width. */
int64_t text_columns(struct text text);

/* Takes a line of at most so many: up to the last space that fits, if `at_spaces` and there is one.
 */
struct text take_wrapped_line(struct text *rest, int64_t columns, bool at_spaces);

/* A little more than any of the fonts takes. */
int64_t columns_width(int64_t columns, int64_t size);

/* How much larger than usual words must be, to be read when the whole picture is in view. */
int64_t figure_zoom(const struct figure *figure);

/* Lines below all that is drawn so far. A very long text is cut short. */
void figure_paragraph(struct figure *figure, const char *look, struct text text);

/* Tints turn muddy where they cross, or lie on colour. There, clauses are rows and the other long
 * regions columns, and each gets a band in the margin. */
enum marking { MARKING_TINTS, MARKING_BANDS };

/* Where the cells of the puzzle are: cell (0, 0), and the steps to the next ones. */
struct lattice {
    struct rectangle first;
    int64_t across, down;
    enum marking marking;
};

extern const char REGION_STYLE[];

/* Marks the regions, and names them beside and below what is drawn so far. */
void figure_regions(struct figure *figure, struct lattice lattice);

/* Says what the marks mean, below all that is drawn so far. */
void figure_legend(struct figure *figure, enum marking marking);

struct finished_figure {
    struct text svg;
    int64_t width, height; /* in pixels */
};

struct finished_figure figure_finish(struct figure *figure, struct text title, const char *type);

#endif
