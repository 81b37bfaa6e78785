/* A puzzle's id is the first half of the SHA-256 of its *canonical form*, which states its rules
 * and nothing else. People keep ids, so no form may ever change. docs/data-sets.md defines each.
 *
 * A form is a row of items, each followed by a space. It is hashed as it is written. */
#ifndef FRAMEWORK_IDENTITY_H
#define FRAMEWORK_IDENTITY_H

#include "gadgetry.h"
#include "io/sha256.h"

struct puzzle_id {
    uint8_t bytes[GADGETRY_ID_SIZE / 2];
};

struct identity {
    struct scope *scope; /* is closed once the form is whole */
    struct sha256 hash;
    text_array members; /* of the set in hand */
};

/* In decimal. */
void identity_number(struct identity *identity, int64_t number);

/* Its size in bytes, a colon, and the bytes. */
void identity_text(struct identity *identity, struct text text);

/* A set is the number of its different members, and then those as texts, in the order of their
 * bytes. The members are added one by one. Adding a member empties the buffer for the next. */
void identity_add_member(struct identity *identity, struct buffer *member);
void identity_end_set(struct identity *identity);

struct puzzle_id identity_finish(struct identity *identity);

/* As hexadecimal digits. Reading fails unless the text is just so many of those. */
struct text puzzle_id_write(struct puzzle_id id, char digits[GADGETRY_ID_SIZE]);
bool puzzle_id_read(struct text text, struct puzzle_id *id);

#endif
