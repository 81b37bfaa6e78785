/* A Crozzle's canonical form. Its letters' values and its words are sets, so their order is lost.
 */
#include <inttypes.h>

#include "framework/identity.h"
#include "puzzles/crozzle/model.h"
#include "puzzles/crozzle/type.h"

void identify_crozzle(struct identity *identity, const void *argument)
{
    const struct crozzle *puzzle = argument;
    const int64_t rules[] = {puzzle->height, puzzle->width, puzzle->points, puzzle->groups,
                             puzzle->goal};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        identity_number(identity, rules[i]);
    struct buffer member = {.scope = identity->scope};
    for (uint32_t letter = 1; letter <= puzzle->letter_count; letter++) {
        buffer_add_character(&member, puzzle->letters[letter].character);
        buffer_print(&member, "=%" PRId64, puzzle->letters[letter].value);
        identity_add_member(identity, &member);
    }
    identity_end_set(identity);
    for (uint32_t word = 0; word < word_count(puzzle); word++) {
        write_word(&member, puzzle, word_at(puzzle, word));
        identity_add_member(identity, &member);
    }
    identity_end_set(identity);
}
