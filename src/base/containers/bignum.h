/* Natural numbers of any size, for counting. They live in the scope that is passed with them,
 * which must be the same each time. A zeroed one is 0. */
#ifndef BASE_CONTAINERS_BIGNUM_H
#define BASE_CONTAINERS_BIGNUM_H

#include "base/runtime/scope.h"

/* Digits in base 10^9, least significant first, with no leading zero. */
typedef ARRAY(uint32_t) natural;

void natural_set(struct scope *scope, natural *number, uint64_t value);
void natural_copy(struct scope *scope, natural *to, const natural *from);
void natural_free(struct scope *scope, natural *number);
void natural_add(struct scope *scope, natural *sum, const natural *term);
/* sum += term * factor */
void natural_add_scaled(struct scope *scope, natural *sum, const natural *term, uint32_t factor);
void natural_scale(struct scope *scope, natural *number, uint32_t factor);
/* number *= base ^ exponent */
void natural_scale_power(struct scope *scope, natural *number, uint32_t base, size_t exponent);
void natural_multiply(struct scope *scope, natural *product, const natural *factor);
/* Rounds down. */
void natural_divide(natural *number, uint32_t divisor);

/* The value, or UINT64_MAX if it is at least that. */
uint64_t natural_clamp(const natural *number);
bool natural_less(const natural *a, const natural *b);
char *natural_decimal(struct scope *scope, const natural *number);

#endif
