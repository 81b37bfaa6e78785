/* Splits a typed formula into tokens. One table holds every spelling of every operator, in ASCII,
 * Unicode and LaTeX. The lexer never fails: what it does not know becomes a TOKEN_STRAY, for the
 * parser to report. */
#include "logic/formula/lexer.h"

#include <assert.h>
#include <string.h>
#include <utf8proc.h>

/* Spellings are separated by spaces. The longest sign that fits is taken. */
static const struct {
    enum token_kind kind;
    const char *signs, *words;
} SPELLINGS[] = {
    {TOKEN_TRUE, "⊤", "true 1 \\top"},
    {TOKEN_FALSE, "⊥", "false 0 \\bot"},
    {TOKEN_OPEN, "( [ {", ""},
    {TOKEN_CLOSE, ") ] }", ""},
    {TOKEN_NOT, "! ~ ¬ - − ∼", "not \\neg \\lnot \\sim \\bar \\overline"},
    {TOKEN_PRIME, "' ′ ’", ""},
    {TOKEN_EXISTS, "∃", "exists \\exists"},
    {TOKEN_FORALL, "∀", "forall \\forall"},
    {TOKEN_COMMA, ",", ""},
    {TOKEN_STOP, ". : ;", ""},
    {TOKEN_AND, "& && ∧ /\\ * · ⋅", "and \\land \\wedge \\cdot"},
    {TOKEN_NAND, "↑ ⊼", "nand"},
    {TOKEN_XOR, "⊕ ⊻ != ≠", "xor \\oplus \\veebar \\neq"},
    {TOKEN_OR, "| || ∨ \\/ +", "or \\lor \\vee"},
    {TOKEN_NOR, "↓ ⊽", "nor"},
    {TOKEN_IMPLIES, "-> --> => ==> → ⟶ ⇒ ⟹",
     "implies \\to \\rightarrow \\longrightarrow \\implies"},
    {TOKEN_IMPLIED, "<- ← ⇐", "\\leftarrow \\gets"},
    {TOKEN_IFF, "<-> <--> <=> <==> = == ↔ ⟷ ⇔ ⟺ ≡",
     "iff xnor \\leftrightarrow \\longleftrightarrow \\iff \\equiv"},
};

/* LaTeX that only lays a formula out. */
static const char LAYOUT_WORDS[] =
    "\\left \\right \\big \\bigl \\bigr \\bigg \\biggl \\biggr \\ldotp \\quad \\qquad";
static const char LAYOUT_SIGNS[] = "()[],;:! \n\\"; /* after a backslash */

enum { MACRON = 0x304, OVERLINE = 0x305, MAX_DECOMPOSED = 4 };

static bool is_name_character(uint32_t character)
{
    if (character < 0x80)
        return is_ascii_letter(character) || is_digit(character) || character == '_';
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

static struct text take_name_characters(struct text *rest)
{
    struct text word = {rest->start, rest->start}, after = *rest;
    for (uint32_t character;
         text_take_character(&after, &character) && is_name_character(character);)
        word.end = rest->start = after.start;
    return word;
}

static bool take_layout(struct text *rest)
{
    struct text after = *rest;
    if (!text_take_prefix(&after, "\\") || text_is_empty(after))
        return text_take_prefix(rest, "$");
    if (strchr(LAYOUT_SIGNS, *after.start))
        after.start++;
    else if (!text_is_among((struct text){rest->start, take_name_characters(&after).end},
                            LAYOUT_WORDS))
        return false;
    *rest = after;
    return true;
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
        else if (!take_layout(rest))
            return;
    }
}

static enum token_kind kind_of_word(struct text word)
{
    assert(!text_is_empty(word));
    /* Most words are names such as x12, which need not be looked up. */
    bool numbered = text_size(word) > 1 && is_digit((unsigned char)word.end[-1]);
    for (size_t i = 0; !numbered && i < COUNT_OF(SPELLINGS); i++)
        if (text_is_among(word, SPELLINGS[i].words))
            return SPELLINGS[i].kind;
    return *word.start == '\\' || is_digit((unsigned char)*word.start) ? TOKEN_STRAY : TOKEN_NAME;
}

static struct token take_sign(struct text *rest)
{
    assert(!text_is_empty(*rest));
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

/* A name may end in a subscript in braces, such as x_{1} or x_{i,j}. */
static struct text take_name(struct text *rest)
{
    struct text name = take_name_characters(rest), after = *rest;
    if (text_is_empty(name) || name.end[-1] != '_' || !text_take_prefix(&after, "{"))
        return name;
    while (!text_is_empty(take_name_characters(&after)) && text_take_prefix(&after, ","))
        text_skip(&after, " ");
    if (text_take_prefix(&after, "}"))
        name.end = rest->start = after.start;
    return name;
}

/* Writes the character without any bars above it, and returns how many it had. */
static int write_unbarred(struct buffer *out, uint32_t character)
{
    utf8proc_int32_t parts[MAX_DECOMPOSED];
    int boundary = 0, bars = 0;
    utf8proc_ssize_t count = utf8proc_decompose_char((utf8proc_int32_t)character, parts,
                                                     MAX_DECOMPOSED, UTF8PROC_DECOMPOSE, &boundary);
    while (count > 0 && count <= MAX_DECOMPOSED &&
           (parts[count - 1] == MACRON || parts[count - 1] == OVERLINE))
        count--, bars++;
    if (out && bars)
        count = utf8proc_normalize_utf32(parts, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    for (utf8proc_ssize_t i = 0; out && i < (bars ? count : 1); i++)
        buffer_add_character(out, bars ? (uint32_t)parts[i] : character);
    return bars;
}

struct name_shape shape_of_name(struct text name)
{
    struct name_shape shape = {0};
    bool in_subscript = false;
    int stacked = 0;
    for (uint32_t character; text_take_character(&name, &character);) {
        utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
        in_subscript |= character == '_';
        shape.letters += !in_subscript && is_letter(character) &&
                         (category != UTF8PROC_CATEGORY_LM || !shape.letters);
        stacked = (category == UTF8PROC_CATEGORY_MN ? stacked : 0) +
                  (character < 0x80 ? 0 : write_unbarred(NULL, character));
        shape.bars = MAX(shape.bars, stacked);
    }
    return shape;
}

/* In \bar{x}_1 the subscript belongs to the name under the bar. */
static bool take_barred_name(struct text *rest, struct token *token)
{
    struct text after = *rest;
    if (!text_is_among(token->text, "\\bar \\overline") || !text_take_prefix(&after, "{"))
        return false;
    struct text name = take_name_characters(&after);
    if (text_is_empty(name) || !text_take_prefix(&after, "}") || text_is_empty(after) ||
        *after.start != '_')
        return false;
    name.end = take_name(&after).end;
    *token = (struct token){TOKEN_NAME, {token->text.start, name.end}, name, .is_barred = true};
    *rest = after;
    return true;
}

struct token take_token(struct text *rest)
{
    skip_blanks(rest);
    if (text_is_empty(*rest))
        return (struct token){TOKEN_END, *rest};
    struct text after = *rest;
    text_take_prefix(&after, "\\");
    if (text_is_empty(take_name(&after)))
        return take_sign(rest);
    struct text word = {rest->start, after.start};
    struct token token = {kind_of_word(word), word, word};
    *rest = after;
    if (token.kind == TOKEN_NOT)
        take_barred_name(rest, &token);
    if (token.kind == TOKEN_NAME && text_character_count(token.name) != text_size(token.name)) {
        struct name_shape shape = shape_of_name(token.name);
        token.is_barred ^= shape.letters == 1 && shape.bars % 2;
    }
    return token;
}

struct text token_name(struct token token, struct buffer *scratch)
{
    struct text rest = token.name;
    if (text_character_count(rest) == text_size(rest) && !text_contains(rest, '}'))
        return rest;
    bool drops_bars = shape_of_name(rest).letters == 1;
    scratch->bytes.count = 0;
    for (uint32_t character; text_take_character(&rest, &character);)
        if (drops_bars && character >= 0x80)
            write_unbarred(scratch, character);
        else if (character != '{' && character != '}' && character != ' ')
            buffer_add_character(scratch, character == ',' ? '_' : character);
    return buffer_text(scratch);
}
