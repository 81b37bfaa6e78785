/* Schoolbook arithmetic. The base is a power of ten, so printing a number needs no division. */
#include "base/containers/bignum.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { BASE = 1000000000, BASE_DIGITS = 9 };

static void push_carry(struct scope *scope, bignum *number, uint64_t carry)
{
    for (; carry; carry /= BASE)
        ARRAY_PUSH(scope, *number, (uint32_t)(carry % BASE));
}

static void trim(bignum *number)
{
    while (number->count && ARRAY_LAST(*number) == 0)
        number->count--;
}

void bignum_set(struct scope *scope, bignum *number, uint64_t value)
{
    number->count = 0;
    push_carry(scope, number, value);
}

void bignum_copy(struct scope *scope, bignum *to, const bignum *from)
{
    ARRAY_RESERVE(scope, *to, from->count);
    if (from->count)
        memcpy(to->items, from->items, from->count * sizeof *from->items);
    to->count = from->count;
}

void bignum_free(struct scope *scope, bignum *number)
{
    scope_free(scope, number->items);
    *number = (bignum){0};
}

/* sum += term * factor * BASE^shift. If a limit unwinds it, the sum has not changed yet. */
static void add_shifted(struct scope *scope, bignum *sum, const bignum *term, uint32_t factor,
                        size_t shift)
{
    assert(sum != term);
    scope_tick(scope, term->count + 1);
    size_t length = MAX(sum->count, term->count + shift + 2) + 1;
    ARRAY_RESERVE(scope, *sum, length);
    while (sum->count < length)
        sum->items[sum->count++] = 0;
    uint64_t carry = 0;
    for (size_t i = 0; i < term->count || carry; i++) {
        assert(shift + i < sum->count);
        carry += sum->items[shift + i] + (i < term->count ? (uint64_t)term->items[i] * factor : 0);
        sum->items[shift + i] = (uint32_t)(carry % BASE);
        carry /= BASE;
    }
    trim(sum);
}

void bignum_add(struct scope *scope, bignum *sum, const bignum *term)
{
    add_shifted(scope, sum, term, 1, 0);
}

void bignum_add_scaled(struct scope *scope, bignum *sum, const bignum *term, uint32_t factor)
{
    add_shifted(scope, sum, term, factor, 0);
}

void bignum_scale(struct scope *scope, bignum *number, uint32_t factor)
{
    scope_tick(scope, number->count + 1);
    ARRAY_RESERVE(scope, *number, number->count + 2);
    uint64_t carry = 0;
    for (size_t i = 0; i < number->count; i++) {
        carry += (uint64_t)number->items[i] * factor;
        number->items[i] = (uint32_t)(carry % BASE);
        carry /= BASE;
    }
    push_carry(scope, number, carry);
    trim(number);
}

void bignum_scale_power(struct scope *scope, bignum *number, uint32_t base, size_t exponent)
{
    while (exponent > 0 && base != 1) {
        uint64_t chunk = 1;
        for (; exponent > 0 && chunk * base <= UINT32_MAX; exponent--)
            chunk *= base;
        bignum_scale(scope, number, (uint32_t)chunk);
    }
}

/* No power of 2 ends in 0, so there is nothing to borrow. */
bignum bignum_of_ones(struct scope *scope, size_t bits)
{
    bignum number = {0};
    bignum_set(scope, &number, 1);
    bignum_scale_power(scope, &number, 2, bits);
    number.items[0]--;
    trim(&number);
    return number;
}

void bignum_multiply(struct scope *scope, bignum *product, const bignum *factor)
{
    bignum result = {0};
    for (size_t i = 0; i < factor->count; i++)
        add_shifted(scope, &result, product, factor->items[i], i);
    bignum_free(scope, product);
    *product = result;
}

void bignum_divide(bignum *number, uint32_t divisor)
{
    assert(divisor != 0);
    uint64_t remainder = 0;
    for (size_t i = number->count; i-- > 0;) {
        remainder = remainder * BASE + number->items[i];
        number->items[i] = (uint32_t)(remainder / divisor);
        remainder %= divisor;
    }
    trim(number);
}

uint64_t bignum_clamp(const bignum *number)
{
    uint64_t value = 0;
    for (size_t i = number->count; i-- > 0;)
        if (__builtin_mul_overflow(value, (uint64_t)BASE, &value) ||
            __builtin_add_overflow(value, number->items[i], &value))
            return UINT64_MAX;
    return value;
}

bool bignum_less(const bignum *a, const bignum *b)
{
    assert(a->count == 0 || ARRAY_LAST(*a) != 0);
    assert(b->count == 0 || ARRAY_LAST(*b) != 0);
    if (a->count != b->count)
        return a->count < b->count;
    for (size_t i = a->count; i-- > 0;)
        if (a->items[i] != b->items[i])
            return a->items[i] < b->items[i];
    return false;
}

char *bignum_decimal(struct scope *scope, const bignum *number)
{
    char *text = NEW(scope, char, (number->count + 2) * BASE_DIGITS);
    char *end =
        text + snprintf(text, BASE_DIGITS + 2, "%u", number->count ? ARRAY_LAST(*number) : 0);
    for (size_t i = number->count; i > 1; i--)
        end += snprintf(end, BASE_DIGITS + 2, "%09u", number->items[i - 2]);
    return text;
}
