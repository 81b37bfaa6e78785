/* What a reduction gives the rest of the library: one constant table of functions. The reductions
 * themselves are listed in registry.c. */
#ifndef REDUCE_REDUCTION_H
#define REDUCE_REDUCTION_H

#include "framework/region.h"
#include "framework/writing.h"
#include "play/adviser.h"

/* In cells, characters or literals, whichever the output is made of. */
enum { MAX_REDUCED_SIZE = 100000000 };

/* In an export to CNF or QBF: a literal, or 0 for "always", and what it says. */
struct fact {
    int literal;
    int32_t about[4];
};

/* One reduction applied to one problem. */
struct link {
    struct scope *scope;
    const struct reduction *reduction;
    struct problem source, target;
    struct reading *blame; /* the user's file, for errors */
    void *plan;            /* the reduction's own */
    ARRAY(struct fact) facts;
    struct game *source_game; /* if the source is a game */
};

struct explanation {
    struct scope *scope;
    text_array paragraphs;
    region_array regions;
    const char *picture;  /* whole lines for people, or null */
    const char *units[2]; /* what a region's rows and columns are called, if not that */
};

/* A reduction that is used only when an option asks for it. One from a type to itself is added at
 * the end of the path. Any other takes the place of the path's last step. */
struct variant {
    const char *option; /* null in an ordinary reduction */
    /* The option's place in `struct options`, and that of a second which it needs too, or 0. A row
     * with two comes after the rows that have one of them. */
    size_t flags[2];
    const char *use;      /* with one: completes "--option ...", for one who gives it elsewhere */
    size_t implied;       /* the place of an option whose wish this grants too, or 0 */
    bool refuses_history; /* in a game that the user gives it */
};

/* A solution's type depends on the puzzle's: see `struct solution_methods`. */
struct reduction {
    const char *name; /* in origins, so it must never change */
    const struct puzzle_type *from, *to;
    const char *summary;
    struct variant variant;
    bool is_first_only; /* it needs something of its source that no reduction's target has */

    /* One of these. A *construction* is fixed for ever: it returns the target in our JSON form,
     * just as we would write it, and is run again to read an origin. An *export* shares a solver's
     * encoder, which may improve, so all that its origin needs is in the facts that it lists. */
    json_t *(*construct)(struct link *link);
    struct formula *(*export)(struct link *link);
    /* Only in a *plain* export, which deduces nothing: what one of its facts says, in words. */
    void (*write_fact)(const struct link *link, const struct fact *fact, struct buffer *out);

    /* For one player. `lift` may be given a puzzle that is only partly solved, if the source is a
     * formula, and then leaves unset what that does not say. `embed` may be given values that do
     * not satisfy a CNF, and then gets as far as they allow. */
    const void *(*embed)(const struct link *link, const void *solution);
    const void *(*lift)(const struct link *link, const void *solution);
    /* In place of `lift` for such a puzzle, if the two differ. */
    const void *(*peek)(const struct link *link, const void *position);

    /* If the source is no formula: what a position in play stands for, in whole sentences. */
    const char *(*describe)(const struct link *link, const void *position);

    /* For two. The target's next move, asking the adviser if it stands for one in the source; false
     * if play has left the construction's path. And the source's moves that some stand for. */
    bool (*move_forth)(const struct link *link, struct scope *scope, text_array moves,
                       struct adviser *source, struct buffer *move);
    text_array (*moves_back)(const struct link *link, struct scope *scope, text_array moves);

    void (*explain)(const struct link *link, struct explanation *explanation);
    /* Only for a circuit: its parts as icons. `position` is one of the target, or null. */
    void (*draw_schematic)(const struct link *link, const void *position, struct figure *figure);
};

static inline bool is_plain(const struct link *link)
{
    return link->reduction->write_fact != NULL;
}

#define LINK_FAIL(link, ...) PUZZLE_FAIL((link)->blame, __VA_ARGS__)

/* Fails if the output would be past the limit. */
void link_check_size(const struct link *link, double size, double limit, const char *unit);

/* ---- Applying one reduction to one problem, in link.c ---- */

/* A game's history. */
text_array problem_moves(struct scope *scope, struct problem problem);

/* Checks a game's history, and puts it in the form that we write. Null for a puzzle. */
struct game *open_if_game(struct scope *scope, struct problem problem);

struct link *link_new(struct scope *scope, const struct reduction *reduction, struct problem source,
                      struct reading *blame);
void link_make_target(struct link *link);

/* The target's moves that bring it to the source's position. */
text_array link_history(const struct link *link);

/* ---- Explaining ---- */

void explain(struct explanation *explanation, const char *format, ...) PRINTF_LIKE(2);
void explain_region(struct explanation *explanation, struct region region, const char *format, ...)
    PRINTF_LIKE(3);

/* ---- The reductions ---- */

/* Ends with null. */
extern const struct reduction *const REDUCTIONS[];

extern const struct reduction CNF_TO_CROSSWORD, CNF_TO_ONE_REGEX, QBF_TO_REGEX_GAME,
    QBF_TO_ONE_REGEX, REGEX_GAME_TO_UNIFORM, REGEX_GAME_TO_TWO_SYMBOLS, CNF_TO_CARDS,
    QBF_TO_CARD_GAME, CNF_TO_RUSH, QBF_TO_RUSH, CNF_TO_CIRCUIT, CNF_TO_COMPACT,
    CNF_TO_COMPACT_CIRCUIT, QBF_TO_COMPACT, AIG_TO_RUSH, AIG_TO_COMPACT, CNF_TO_CROZZLE,
    CROSSWORD_TO_CNF, CARDS_TO_CNF, RUSH_TO_CNF, CROZZLE_TO_CNF, CARD_GAME_TO_QBF,
    REGEX_GAME_TO_QBF, CROSSWORD_TO_PLAIN, CARDS_TO_PLAIN, RUSH_TO_PLAIN, CROZZLE_TO_PLAIN,
    CARD_GAME_TO_PLAIN, REGEX_GAME_TO_PLAIN;

#endif
