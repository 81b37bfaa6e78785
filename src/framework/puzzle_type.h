/* What a puzzle type gives the rest of the library: one constant table of formats and commands.
 * The types themselves are listed in api/registry.c. */
#ifndef FRAMEWORK_PUZZLE_TYPE_H
#define FRAMEWORK_PUZZLE_TYPE_H

#include "framework/options.h"
#include "framework/report.h"
#include "gadgetry.h"
#include "io/title_lines.h"

/* The version of our own formats. A file with a higher one is refused. */
enum { FORMAT_VERSION = 1 };

/* A move in a file: in its text, or a JSON value. */
struct recorded_move {
    struct text text;
    const char *at;
    const json_t *value;
};

/* What any puzzle may carry besides its rules. */
struct labels {
    struct text name;
    json_t *meta, *origin;
    json_t *explanation;               /* from reduce --explain; it is written, but never read */
    ARRAY(struct recorded_move) moves; /* a game's history, or a saved puzzle's progress */
};

/* One puzzle being read. The puzzle lives in `scope`, and may point into the source. */
struct reading {
    struct scope *scope;
    const struct options *options;
    const struct source *source;
    const char *start;        /* of the puzzle */
    struct text text;         /* this puzzle's part; in our text form, after the type's line */
    struct document document; /* for a JSON format */
    struct labels labels;
    struct buffer *messages;
    bool is_game;
};

/* Whether a text lacks the line that names its type. */
static inline bool reading_is_bare(const struct reading *reading)
{
    return !reading->document.root && text_trim(reading->text).start == reading->start;
}

/* The name under which a file lists the moves so far. */
static inline const char *moves_key(bool is_game)
{
    return is_game ? "history" : "progress";
}

#define READING_FAIL(reading, at, ...)                                                             \
    SOURCE_FAIL((reading)->scope, (reading)->source, at, __VA_ARGS__)
#define READING_FAIL_JSON(reading, value, ...)                                                     \
    DOCUMENT_FAIL((reading)->scope, &(reading)->document, value, __VA_ARGS__)

/* For a fault of the puzzle as a whole. */
#define PUZZLE_FAIL(reading, ...) READING_FAIL(reading, (reading)->start, __VA_ARGS__)

void reading_warn(struct reading *reading, const char *at, const char *format, ...) PRINTF_LIKE(3);

/* Says that a line was passed over, where it could have been meant as data. */
void reading_warn_of_title(struct reading *reading, struct text line);

/* Takes a "key: value" line that every text form has: name, meta, origin, version or the moves. */
bool reading_take_label(struct reading *reading, struct text key, struct text value);

/* Takes the same from a JSON form, and warns of members that are not in the list. */
void reading_take_json_labels(struct reading *reading, const char *const *members);

/* A setting's value: as it stands or, if it is in double quotes, as a JSON string. */
struct text reading_setting_text(struct reading *reading, struct text value);
void write_setting(struct buffer *out, const char *key, struct text value);

/* The labels as settings, each line with the prefix before it. */
void write_labels(struct buffer *out, const struct reading *reading, const char *prefix);

/* Takes a bare word, or a JSON string, from a list with spaces or commas between. */
bool take_listed_word(struct scope *scope, const struct source *source, struct text *rest,
                      struct text *word);
void write_listed_word(struct buffer *out, struct text word);

/* A move in JSON, which is a string or a whole number. */
struct text document_move(struct scope *scope, const struct document *document, const json_t *move);

/* One puzzle being written. A JSON format fills `object`; any other writes to `out`. */
struct writing {
    struct scope *scope;
    const void *puzzle;
    struct reading *reading; /* that gave the puzzle */
    json_t *object;
    struct buffer *out;
};

struct format {
    const char *name;
    bool is_json;
    bool holds_one;        /* a file has room for one puzzle only */
    const char *extension; /* a file whose name ends so is of this format's type */
    /* Whether a file that does not name its type is in this format. Signatures are asked first,
     * and then the formats that can only tell `by_shape`, each type's from last to first. */
    bool by_shape;
    bool (*claims_text)(const struct reading *file);
    /* A quick test that spares asking the others. It holds only of one puzzle that they all leave.
     */
    bool (*is_evident)(struct text text);
    bool (*claims_json)(const json_t *object);
    const char *members; /* in JSON: every puzzle has one of these, which have spaces between */
    const char *option;  /* that this format needs, though its type has no use for it */
    /* Cuts a text into its puzzles. Null if it is always one. */
    void (*split)(struct scope *scope, struct text text, text_array *parts);
    void *(*read)(struct reading *reading);
    void (*write)(const struct writing *writing);
};

/* Every type's formats start with our own two. */
enum { FORMAT_JSON, FORMAT_TEXT };

/* A SOLUTION or PARTIAL operand. */
struct attachment {
    const struct source *source;
    struct text text; /* past any underlined title */
    /* If it is JSON: this puzzle's solutions, each as the root of a document. Else none. */
    ARRAY(struct document) solutions;
    json_t
        *result; /* what it says of its solution, as the members of `solve --json`; may be null */
};

/* If the attachment states this figure of its solution, and wrongly: that, in words. Else null. */
const char *stated_figure_fault(struct scope *scope, const struct attachment *attachment,
                                const char *name, int64_t actual);

/* Its one JSON solution, or null if it is plain text. Fails if it has several. */
const struct document *attachment_only_solution(struct scope *scope,
                                                const struct attachment *attachment);

/* One JSON solution, as if the user had given it. */
const struct attachment *attachment_of(struct scope *scope, const json_t *solution);

/* Whether a line of text is the one with which `solve` starts an answer. */
bool is_result_heading(struct text line);

/* One command on one puzzle. */
struct request {
    struct scope *scope;
    const struct options *options;
    const struct puzzle_type *type;
    const void *puzzle;
    struct reading *reading;             /* that gave the puzzle */
    const struct attachment *attachment; /* null if there is none */
    size_t threads;                      /* that this puzzle may use */
    struct report *report;
    bool is_first, in_batch; /* among the puzzles of its job */
};

/* A command sets the report's status. If a limit stops it instead, the status becomes "unknown",
 * beside whatever it had reported by then. */
typedef void command_function(const struct request *request);

/* A type's solution as a value, for code that knows nothing else of the type: play/solution.h. The
 * type's header says what the pointer points to. Each hook works on the request's puzzle. */
struct solution_methods {
    /* One solution, or null if there is proved to be none. The caller verifies it. */
    const void *(*solve)(const struct request *request);
    /* The request's attachment, or else sets the fault in words. It is a `whole` solution, or a
     * position in play. */
    const void *(*read)(const struct request *request, bool whole, const char **fault);
    /* The first rule that it breaks, in words, or null. This shares no code with the solver. */
    const char *(*verify)(const struct request *request, const void *solution);
    /* Reports a valid one as `solve` would, claiming nothing that would need a search. */
    void (*write)(const struct request *request, const void *solution);
};

#define SEVERAL_SOLUTIONS "there are several solutions here; give one"

struct rules;
struct generation;
struct figure;
struct identity;

/* Writes the puzzle's canonical form, from which its id comes: see identity.h. */
typedef void identify_function(struct identity *identity, const void *puzzle);

/* Makes one random puzzle: see generation.h. */
typedef void generate_function(struct generation *generation);

/* Draws the puzzle, with the request's attachment if it has one. */
typedef void draw_function(const struct request *request, struct figure *figure);

/* How hard the puzzle is, in a few words for a printed page; or null if it has no grade. */
typedef const char *grade_function(const struct request *request);

/* Options that mean something for some types only, and the commands in which they do. */
struct option_use {
    const char *names; /* with spaces between */
    unsigned commands;
};

struct puzzle_type {
    gadgetry_description description;
    const struct format *const *formats; /* ends with null */
    command_function *commands[COMMAND_TOTAL];
    const struct solution_methods *solution;
    const struct rules *rules; /* a game needs neither of the two above: src/play uses these */
    identify_function *identify;
    /* A form that puzzles share if they are too alike for one deck. If null, that is their id. */
    identify_function *identify_kin;
    generate_function *generate;
    draw_function *draw;
    grade_function *grade;                  /* may be null */
    const struct option_entry *own_options; /* that it adds to the common ones; may be null */
    struct option_use uses[8];
    /* For a type whose name is an ordinary word, with which a title or a list of words may start.
     * That line names the type only in a text that has one of these settings. */
    const char *telling_keys;
    bool needs_dictionary; /* to generate: a file of its own type, as the second operand */
    bool ranks_entries;    /* its `verify` sets the score of the report */
    bool uses_all_threads; /* on one puzzle, to solve it; so a batch of them goes one at a time */
};

#endif
