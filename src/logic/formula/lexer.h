/* The words and signs of a typed formula. */
#ifndef LOGIC_FORMULA_LEXER_H
#define LOGIC_FORMULA_LEXER_H

#include "io/text.h"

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
    struct text name; /* of a TOKEN_NAME, as it was typed */
    bool is_barred;   /* so the name is negated */
};

/* The letters before any subscript, and the most bars that stand above one character. A bar is NOT
 * on a name of one letter, and on a longer one it is part of the spelling. */
struct name_shape {
    int letters, bars;
};

struct name_shape shape_of_name(struct text name);

/* The variable's name, without such a bar, and with x_{1} as x_1. It may be kept in `scratch`. */
struct text token_name(struct token token, struct buffer *scratch);

static inline bool is_binary_operator(enum token_kind kind)
{
    return kind >= TOKEN_AND;
}

static inline bool is_quantifier(enum token_kind kind)
{
    return kind == TOKEN_EXISTS || kind == TOKEN_FORALL;
}

/* Passes over white space and comments. */
struct token take_token(struct text *rest);

#endif
