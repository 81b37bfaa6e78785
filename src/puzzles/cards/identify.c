/* The canonical form of a stack of cards. Their order counts, since solutions and turns follow it.
 */
#include "framework/identity.h"
#include "puzzles/cards/model.h"
#include "puzzles/cards/type.h"

void identify_cards(struct identity *identity, const void *puzzle)
{
    const struct cards *cards = puzzle;
    struct buffer text = {.scope = identity->scope};
    identity_number(identity, (int64_t)cards->count);
    for (size_t card = 0; card < cards->count; card++) {
        write_card(&text, cards, card);
        identity_text(identity, buffer_text(&text));
        buffer_truncate(&text, 0);
    }
}
