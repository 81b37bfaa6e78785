/* A circuit's canonical form: its lists after renumbering, without names. */
#include "framework/identity.h"
#include "puzzles/aig/formats/builder.h"
#include "puzzles/aig/type.h"

void identify_aig(struct identity *identity, const void *puzzle)
{
    const struct aig *aig = puzzle;
    identity_number(identity, aig->max_cycles ? (int64_t)aig->max_cycles : -1);
    for (enum aig_list list = 0; list < AIG_LISTS; list++) {
        identity_number(identity, (int64_t)aig_count(aig, list));
        for (size_t i = 0; i < aig_count(aig, list); i++) {
            struct aig_entry entry = aig->lists[list].items[i];
            identity_number(identity, entry.literal);
            for (int j = 0; has_operands(list) && j < 2; j++)
                identity_number(identity, entry.operands[j]);
        }
    }
}
