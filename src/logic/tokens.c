#include "logic/tokens.h"

#include <string.h>
#include <utf8proc.h>

/* Spellings are separated by spaces. The longest sign that fits is taken. */
static const struct {
    enum token_kind kind;
    const char *signs, *words;
} SPELLINGS[] = {
    {TOKEN_TRUE, "⊤", "true 1"},
    {TOKEN_FALSE, "⊥", "false 0"},
    {TOKEN_OPEN, "( [", ""},
    {TOKEN_CLOSE, ") ]", ""},
    {TOKEN_NOT, "! ~ ¬ - − ∼", "not \\neg \\lnot"},
    {TOKEN_PRIME, "' ′ ’", ""},
    {TOKEN_EXISTS, "∃", "exists \\exists"},
    {TOKEN_FORALL, "∀", "forall \\forall"},
    {TOKEN_COMMA, ",", ""},
    {TOKEN_STOP, ". : ;", ""},
    {TOKEN_AND, "& && ∧ /\\ * · ⋅", "and \\land \\wedge"},
    {TOKEN_NAND, "↑ ⊼", "nand"},
    {TOKEN_XOR, "⊕ ⊻ != ≠", "xor \\oplus"},
    {TOKEN_OR, "| || ∨ \\/ +", "or \\lor \\vee"},
    {TOKEN_NOR, "↓ ⊽", "nor"},
    {TOKEN_IMPLIES, "-> --> => ==> → ⟶ ⇒ ⟹", "implies \\to \\rightarrow \\implies"},
    {TOKEN_IMPLIED, "<- ← ⇐", ""},
    {TOKEN_IFF, "<-> <--> <=> <==> == ↔ ⟷ ⇔ ⟺ ≡", "iff xnor \\leftrightarrow \\iff"},
};

static bool is_name_character(uint32_t character)
{
    if (character < 0x80)
        return is_ascii_letter(character) || is_digit(character) || character == '_';
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

static void skip_blanks(struct text *rest)
{
    for (struct text line;;) {
        rest->start = text_is_empty(text_trim(*rest)) ? rest->end : text_trim(*rest).start;
        struct text after = *rest;
        uint32_t character;
        if (text_starts_comment(*rest) || text_take_prefix(&after, "//"))
            text_take_line(rest, &line);
        else if (text_take_character(&after, &character) && character >= 0x80 &&
                 utf8proc_category((utf8proc_int32_t)character) == UTF8PROC_CATEGORY_ZS)
            *rest = after;
        else
            return;
    }
}

static enum token_kind kind_of_word(struct text word)
{
    /* Most words are names such as x12, which need not be looked up. */
    bool numbered = text_size(word) > 1 && is_digit((unsigned char)word.end[-1]);
    for (size_t i = 0; !numbered && i < COUNT_OF(SPELLINGS); i++)
        if (text_is_among(word, SPELLINGS[i].words))
            return SPELLINGS[i].kind;
    return *word.start == '\\' || is_digit((unsigned char)*word.start) ? TOKEN_STRAY : TOKEN_NAME;
}

static struct token take_sign(struct text *rest)
{
    struct token token = {TOKEN_STRAY, {rest->start, rest->start}};
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (!strchr(SPELLINGS[i].signs, *rest->start))
            continue;
        for (struct text signs = text_of(SPELLINGS[i].signs), sign; text_take_word(&signs, &sign);)
            if (text_size(sign) > text_size(token.text) && text_size(sign) <= text_size(*rest) &&
                memcmp(sign.start, rest->start, text_size(sign)) == 0)
                token =
                    (struct token){SPELLINGS[i].kind, {rest->start, rest->start + text_size(sign)}};
    }
    uint32_t character;
    if (token.kind == TOKEN_STRAY)
        text_take_character(rest, &character);
    else
        rest->start = token.text.end;
    token.text.end = rest->start;
    return token;
}

struct token take_token(struct text *rest)
{
    skip_blanks(rest);
    if (text_is_empty(*rest))
        return (struct token){TOKEN_END, *rest};
    struct text word = {rest->start, rest->start}, after = *rest;
    text_take_prefix(&after, "\\");
    for (uint32_t character;
         text_take_character(&after, &character) && is_name_character(character);)
        word.end = after.start;
    if (text_is_empty(word))
        return take_sign(rest);
    rest->start = word.end;
    return (struct token){kind_of_word(word), word};
}
