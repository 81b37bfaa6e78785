#include "framework/identity.h"

#include <stdlib.h>

static void add_number(struct identity *identity, int64_t number, const char *after)
{
    char digits[NUMBER_SIZE];
    sha256_add(&identity->hash, text_of_number(digits, number));
    sha256_add(&identity->hash, text_of(after));
    scope_tick(identity->scope, 10);
}

void identity_number(struct identity *identity, int64_t number)
{
    add_number(identity, number, " ");
}

void identity_text(struct identity *identity, struct text text)
{
    add_number(identity, (int64_t)text_size(text), ":");
    sha256_add(&identity->hash, text);
    sha256_add(&identity->hash, text_of(" "));
    scope_tick(identity->scope, text_size(text));
}

void identity_add_member(struct identity *identity, struct buffer *member)
{
    ARRAY_PUSH(identity->scope, identity->members, text_copy(identity->scope, buffer_text(member)));
    scope_tick(identity->scope, 50 + member->bytes.count);
    buffer_truncate(member, 0);
}

static int compare_texts(const void *first, const void *second)
{
    struct text a = *(const struct text *)first, b = *(const struct text *)second;
    int order = memcmp(a.start, b.start, MIN(text_size(a), text_size(b)));
    return order ? order : (text_size(a) > text_size(b)) - (text_size(a) < text_size(b));
}

void identity_end_set(struct identity *identity)
{
    struct text *members = identity->members.items;
    size_t count = 0;
    if (members)
        qsort(members, identity->members.count, sizeof *members, compare_texts);
    for (size_t i = 0; members && i < identity->members.count; i++)
        if (count == 0 || !text_equals(members[count - 1], members[i]))
            members[count++] = members[i];
    identity_number(identity, (int64_t)count);
    for (size_t i = 0; i < count; i++)
        identity_text(identity, members[i]);
    identity->members.count = 0;
}

struct puzzle_id identity_finish(struct identity *identity)
{
    uint8_t digest[SHA256_SIZE];
    sha256_finish(&identity->hash, digest);
    struct puzzle_id id;
    memcpy(id.bytes, digest, sizeof id.bytes);
    return id;
}

struct text puzzle_id_write(struct puzzle_id id, char digits[GADGETRY_ID_SIZE])
{
    for (size_t i = 0; i < 2 * sizeof id.bytes; i++)
        digits[i] = "0123456789abcdef"[id.bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    digits[2 * sizeof id.bytes] = '\0';
    return text_of(digits);
}

bool puzzle_id_read(struct text text, struct puzzle_id *id)
{
    *id = (struct puzzle_id){0};
    if (text_size(text) != 2 * sizeof id->bytes)
        return false;
    for (size_t i = 0; i < text_size(text); i++) {
        int value = hex_digit_value((unsigned char)text.start[i]);
        if (value < 0)
            return false;
        id->bytes[i / 2] = (uint8_t)(id->bytes[i / 2] << 4 | value);
    }
    return true;
}
