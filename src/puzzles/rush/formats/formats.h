/* The file formats of Rush Hour. docs/rush-hour.md describes them. */
#ifndef RUSH_FORMATS_FORMATS_H
#define RUSH_FORMATS_FORMATS_H

#include "puzzles/rush/model.h"

extern const struct format RUSH_JSON, RUSH_TEXT;
extern const struct format RUSH_FOGLEMAN, RUSH_PRINCETON, RUSH_AMSTERDAM, RUSH_ITB;

/* Adds the members of our JSON form to an object. */
void board_to_json(struct scope *scope, const struct board *board, json_t *object);

/* The picture, or the list of cars, of our text form; each line after `indent`. */
void board_to_text(struct buffer *out, const struct board *board, const char *indent);

/* The same for people, and so in colour if the report is. */
void report_board(struct report *report, const struct board *board, const char *indent);

/* Whether a part of the file is one picture of a whole board. */
bool is_valid_picture(const struct reading *file, struct text text);

/* Whether our own forms need a `target`. */
bool must_name_target(const struct board *board);

/* Fails unless the board is square and has its exit on the right or, if allowed, at the bottom. */
void require_square_board(const struct writing *writing, const char *format, bool may_exit_down);
/* Warns if the board has a bound on its moves, which no outside format holds. */
void warn_of_lost_bound(const struct writing *writing, const char *format);
void require_no_walls(const struct writing *writing, const char *format);

#endif
