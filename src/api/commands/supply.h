/* The supply of generated puzzles, which the command `generate` and gadgetry_generate both draw on.
 *
 * A seed gives an endless row of *candidates*, each of which depends only on its number. A run
 * takes them in order. If it is distinct, it passes over each whose id it knows already. So its
 * puzzles do not depend on which thread made which candidate. */
#ifndef API_COMMANDS_SUPPLY_H
#define API_COMMANDS_SUPPLY_H

#include "api/input/input.h"
#include "api/result.h"
#include "base/containers/interner.h"
#include "framework/generation.h"
#include "play/puzzle_id.h"

struct supply {
    struct generation pattern; /* what all candidates have in common */
    bool is_distinct;
    struct interner ids; /* those excluded, and those taken */
    /* A digest of the excluded ids, which is mixed into the seed. Otherwise a run with the seed of
     * the excluded set would first make all of that again. */
    uint64_t salt;
    uint64_t wanted, taken;
    uint64_t repeats; /* the candidates whose ids were known */
    uint64_t misses;  /* the candidates passed over since one was taken */
};

/* Fails unless there is a type of that name, which the options and any dictionary suit. */
const struct puzzle_type *generated_type(struct scope *scope, const struct options *options,
                                         const char *name, bool has_dictionary);

/* Checks the options, and reads the files of --exclude and --theme. The caller sets any dictionary.
 */
struct supply supply_make(struct scope *scope, const struct options *options,
                          const struct puzzle_type *type, const struct unpacker *unpacker);

/* The time for each puzzle, where none is given. Not every request can be met, and few can be
 * proved not to. */
enum { SUPPLY_SECONDS = 60 };

/* Makes a candidate in `scope`. Any thread may call this. `standing` is as in struct generation. */
struct generation supply_candidate(const struct supply *supply, struct scope *scope,
                                   uint64_t number, char *standing);

/* Only before the first candidate. */
void supply_exclude(struct supply *supply, struct puzzle_id id);

/* The number of the next candidate but so many, once `made` have been offered. A deck tries each
 * place again until it is filled, so there the numbers ahead hold only while all are taken. */
uint64_t supply_number(const struct supply *supply, uint64_t made, uint64_t ahead);

/* What no later puzzle of the run may share with this one: its id, or in a deck its type's kin. */
struct puzzle_id supply_kin(const struct supply *supply, struct scope *scope,
                            struct problem problem, struct puzzle_id id);

/* Whether the run takes the next candidate. If it unwinds, nothing has changed. */
bool supply_offer(struct supply *supply, struct puzzle_id id, struct puzzle_id kin);

/* How many more candidates in a row may be passed over. At 0 the supply has run out. */
uint64_t supply_patience(const struct supply *supply);
void supply_describe_exhaustion(const struct supply *supply, char message[FAILURE_MESSAGE_SIZE]);

/* For the end of a run that is not distinct. It says nothing if there were none. */
void supply_warn_of_repeats(const struct supply *supply, struct outlet outlet);

#endif
