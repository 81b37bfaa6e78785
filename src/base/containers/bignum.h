/* Natural numbers of any size, for counting. They live in the scope that is passed with them,
 * which must be the same each time. A zeroed one is 0. */
#ifndef BASE_CONTAINERS_BIGNUM_H
#define BASE_CONTAINERS_BIGNUM_H

#include "base/runtime/scope.h"

/* Digits in base 10^9, least significant first, with no leading zero. */
typedef ARRAY(uint32_t) bignum;

void bignum_set(struct scope *scope, bignum *number, uint64_t value);
void bignum_copy(struct scope *scope, bignum *to, const bignum *from);
void bignum_free(struct scope *scope, bignum *number);
void bignum_add(struct scope *scope, bignum *sum, const bignum *term);
/* sum += term * factor */
void bignum_add_scaled(struct scope *scope, bignum *sum, const bignum *term, uint32_t factor);
void bignum_scale(struct scope *scope, bignum *number, uint32_t factor);
/* number *= base ^ exponent */
void bignum_scale_power(struct scope *scope, bignum *number, uint32_t base, size_t exponent);
/* 2 ^ bits - 1 */
bignum bignum_of_ones(struct scope *scope, size_t bits);
void bignum_multiply(struct scope *scope, bignum *product, const bignum *factor);
/* Rounds down. */
void bignum_divide(bignum *number, uint32_t divisor);

/* The value, or UINT64_MAX if it is at least that. */
uint64_t bignum_clamp(const bignum *number);
bool bignum_less(const bignum *a, const bignum *b);
char *bignum_decimal(struct scope *scope, const bignum *number);

#endif
