/* Boards as pictures. In one of letters, each letter is a car of that name. In one of arrows, cars
 * are <>, <->, ^v and ^|v, the target is TT, and cars are numbered in reading order. */
#ifndef RUSH_FORMATS_ASCII_BOARD_H
#define RUSH_FORMATS_ASCII_BOARD_H

#include "puzzles/rush/formats/board_builder.h"

struct picture_row {
    struct text text;
    const json_t *string; /* that holds the text, or null if the text is in the source */
    size_t offset;        /* of the text in that string, in characters */
};

typedef ARRAY(struct picture_row) picture;

/* Cuts one line of cells into a square. False if their number is no square. */
bool picture_of_square(struct scope *scope, struct picture_row line, picture *rows);

/* Whether the line has nothing but cells, which spaces or commas may separate. */
bool is_picture_row(struct text line);

/* Whether it has nothing but those separators. */
bool is_blank_row(struct text line);

/* Where a row from a spreadsheet, with a cell in each field, leaves one empty; or null. */
const char *find_empty_field(struct text line);

/* ---- In picture_rows.c ---- */

/* The next line that is not blank or a comment. A row may start with a wall, and so look like one.
 */
bool take_picture_line(struct text *rest, struct text *line);

/* Words, as opposed to cells with a typing error among them. `rest` is what follows the line. */
bool cannot_be_row(struct text line, struct text rest);

/* The member "board": an array of rows, or a square in one string. */
picture picture_of_json(struct reading *reading, const json_t *board);

/* ---- Reading and drawing ---- */

/* Sets the draft's size, and adds the pieces. With `letters_only`, o and x are cars too. */
void picture_read(struct board_builder *builder, picture rows, bool letters_only);

enum picture_style { PICTURE_NONE, PICTURE_LETTERS, PICTURE_ARROWS };

/* The kind of picture that keeps all the cars' names, if any does and is not mostly empty space. */
enum picture_style picture_style(const struct board *board);

/* A letter for each car from those not `reserved`, `target` for the target, and its own name for
 * any other where that will do. Warns of the changes. Fails if there are too few letters. */
const uint32_t *picture_letters(const struct writing *writing, const char *format, char target,
                                const char *reserved);

/* Appends each row as a text. `letters` is null for the cars' own names, or arrows. */
text_array picture_draw(struct scope *scope, const struct board *board, const uint32_t *letters,
                        char empty);

/* With arrows whatever the cars' names are, or else with those names, which must be letters. */
text_array picture_draw_as(struct scope *scope, const struct board *board, bool arrows);

#endif
