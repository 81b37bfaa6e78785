/* What the readers of circuits share: they list the entries as the file numbers them, and this
 * checks and renumbers them. */
#ifndef AIG_FORMATS_BUILDER_H
#define AIG_FORMATS_BUILDER_H

#include "puzzles/aig/model.h"

/* By list: its member in JSON, and one entry in words. */
extern const char *const AIG_MEMBERS[AIG_LISTS], *const AIG_NOUNS[AIG_LISTS];

static inline bool has_operands(enum aig_list list)
{
    return list == AIG_LATCHES || list == AIG_ANDS;
}

/* Where an entry stands: in the text, or as a JSON value. */
struct entry_place {
    const char *at;
    const json_t *value;
};

struct aig_builder {
    struct reading *reading;
    struct aig aig;
    ARRAY(struct entry_place) places[AIG_LISTS];
};

/* `count` is how many numbers the file has for the entry, of which only three are looked at. */
void aig_builder_add(struct aig_builder *builder, enum aig_list list, const uint64_t *numbers,
                     size_t count, struct entry_place place);

/* `symbol` is such as "l3". */
void aig_builder_name(struct aig_builder *builder, struct text symbol, struct text name,
                      struct entry_place place);

struct aig *aig_builder_finish(struct aig_builder *builder);

/* In aiger.c. The header's numbers, M I L O A B C J F, of which the last four may be left out. */
enum { HEADER_NUMBERS = 9 };
struct aiger_header {
    uint64_t variables, counts[AIG_LISTS];
};

/* `line` is what follows the first word. */
struct aiger_header aiger_read_header(struct scope *scope, const struct source *source,
                                      struct text line);

#endif
