/* The syntax of JavaScript regular expressions with no flags: ECMAScript 2024 with the legacy
 * forms of its Annex B. As in JavaScript, a pattern and its text are UTF-16 code units. */
#ifndef REGEX_PARSE_SYNTAX_H
#define REGEX_PARSE_SYNTAX_H

#include <assert.h>

#include "base/containers/interner.h"
#include "regex/parse/utf16_sets.h"

enum { MAX_REGEX_NESTING = 250, MAX_REGEX_GROUPS = 32767, MAX_REGEX_BYTES = 1 << 26 };

#define UNBOUNDED UINT32_MAX

enum syntax_kind {
    SYNTAX_SET,           /* one unit of set `value` */
    SYNTAX_SEQUENCE,      /* all children, which may be none */
    SYNTAX_CHOICE,        /* one child, preferring the earlier */
    SYNTAX_GROUP,         /* captures its child as group `value` */
    SYNTAX_REPEAT,        /* its child, `least` to `most` times */
    SYNTAX_BACKREFERENCE, /* the text of group `value` */
    SYNTAX_LOOKAROUND,
    SYNTAX_LINE_START,
    SYNTAX_LINE_END,
    SYNTAX_WORD_BOUNDARY,
};

struct syntax_node {
    enum syntax_kind kind;
    bool negative, behind, lazy;
    bool may_be_empty;
    uint32_t value;
    uint32_t least, most;
    uint32_t first_group, end_group;   /* the groups inside a repeat or a lookaround */
    uint32_t first_child, child_count; /* in syntax.children */
};

struct syntax {
    ARRAY(struct syntax_node) nodes;
    index_array children;
    struct interner sets; /* each key is a normalised array of struct unit_range */
    uint32_t root;
    uint32_t group_count; /* groups count from 0 here, so \1 is group 0 */
    index_array written;  /* the characters it writes, literally or as escapes, with repeats */
};

/* On bad syntax it fails with no file, and with the column set to the fault's offset in units. */
struct syntax syntax_parse(struct scope *scope, struct text pattern);

static inline uint32_t syntax_child(const struct syntax *syntax, const struct syntax_node *node,
                                    uint32_t index)
{
    assert(index < node->child_count);
    return syntax->children.items[node->first_child + index];
}

static inline struct unit_set syntax_set(const struct syntax *syntax, uint32_t set)
{
    return (struct unit_set){interner_key(&syntax->sets, set),
                             interner_size(&syntax->sets, set) / sizeof(struct unit_range)};
}

/* Finds syntax of other regex dialects that JavaScript silently reads as plain characters, so that
 * the user can be warned.
 *
 * Takes the pattern up to the end of its next such piece, such as \A or [:upper:]. False if there
 * is none. `in_class` starts false, and says whether that place is inside [ ]. */
bool take_foreign_syntax(struct text *pattern, bool *in_class, struct text *piece);

#endif
