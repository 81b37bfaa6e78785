/* The words and signs of a typed formula. */
#ifndef LOGIC_TOKENS_H
#define LOGIC_TOKENS_H

#include "core/text.h"

enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_TRUE,
    TOKEN_FALSE,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_NOT,
    TOKEN_PRIME, /* a' is the negation of a */
    TOKEN_EXISTS,
    TOKEN_FORALL,
    TOKEN_COMMA,
    TOKEN_STOP, /* may end a quantifier, or the formula */
    TOKEN_STRAY,
    /* The binary operators. */
    TOKEN_AND,
    TOKEN_NAND,
    TOKEN_XOR,
    TOKEN_OR,
    TOKEN_NOR,
    TOKEN_IMPLIES,
    TOKEN_IMPLIED,
    TOKEN_IFF,
};

struct token {
    enum token_kind kind;
    struct text text;
};

static inline bool is_binary_operator(enum token_kind kind)
{
    return kind >= TOKEN_AND;
}

/* Passes over white space and comments. */
struct token take_token(struct text *rest);

#endif
