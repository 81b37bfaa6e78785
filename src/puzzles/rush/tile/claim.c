#include "puzzles/rush/tile/claim.h"

#include "logic/formula/formula.h"
#include "logic/formula/lexer.h"

struct claim_reader {
    struct reading *reading;
    struct text text;
    struct origin origin;
    struct formula *formula;
};

/* In a quoted setting the text is a copy, and then this is the place of the whole. */
static const char *place_of(const struct claim_reader *reader, const char *at)
{
    if (!reader->origin.value)
        return reader->origin.at == reader->text.start ? at : reader->origin.at;
    return document_find_in_string(&reader->reading->document, reader->origin.value,
                                   text_character_count((struct text){reader->text.start, at}));
}

static void parse(struct scope *scope, void *argument)
{
    struct claim_reader *reader = argument;
    reader->formula = formula_parse(scope, reader->text);
}

static void check_names(const struct claim_reader *reader, const struct ports *ports)
{
    struct reading *reading = reader->reading;
    struct buffer scratch = {.scope = reading->scope};
    unsigned sides = 0;
    FOR_EACH_PORT (port, ports)
        sides |= port->side;
    struct text rest = reader->text;
    for (struct token token = take_token(&rest); token.kind != TOKEN_END;
         token = take_token(&rest)) {
        if (is_quantifier(token.kind))
            READING_FAIL(reading, place_of(reader, token.text.start),
                         "a claim is about every state already, so it has no quantifier");
        if (token.kind == TOKEN_NAME && !(side_named(token_name(token, &scratch)) & sides))
            READING_FAIL(reading, place_of(reader, token.text.start),
                         "the claim names \"%.*s\", which is no port; this tile's ports are: %s",
                         TEXT_ARGUMENTS(token.name), view_words(reading->scope, ports, sides));
    }
}

void claim_read_for(struct reading *reading, struct gadget *gadget, struct text claim,
                    struct origin origin)
{
    gadget->claim = text_trim(claim);
    gadget->allowed = (1U << VIEWS) - 1;
    if (text_is_empty(gadget->claim))
        return;
    struct scope *scope = scope_open(reading->scope);
    struct claim_reader reader = {reading, claim, origin};
    if (!scope_try_input(scope, parse, &reader)) {
        struct failure failure = scope->task->failure;
        READING_FAIL(reading, place_of(&reader, claim.start + failure.column), "%s",
                     failure.message);
    }
    check_names(&reader, &gadget->ports);
    const struct interner *names = &reader.formula->names;
    int8_t *values = NEW(scope, int8_t, (size_t)reader.formula->cnf.variable_count + 1);
    for (unsigned view = 0; view < VIEWS; view++) {
        for (uint32_t i = 0; i < interner_count(names); i++) {
            const char *name = interner_key(names, i);
            enum flag side = side_named((struct text){name, name + interner_size(names, i)});
            values[i + 1] = view & side ? IS_TRUE : IS_FALSE;
        }
        size_t clause;
        if (!formula_holds(scope, reader.formula, values, &clause))
            gadget->allowed &= ~(1U << view);
    }
    scope_close(scope);
}
