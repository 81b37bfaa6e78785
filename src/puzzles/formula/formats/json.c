/* Our JSON form: "variables", "prefix" and "clauses", or a typed "expression". */
#include "base/containers/sorted_set.h"
#include "puzzles/formula/formats/formats.h"

static const json_t *require_array(struct reading *reading, const json_t *value, const char *what)
{
    if (!json_is_array(value))
        READING_FAIL_JSON(reading, value, "%s", what);
    return value;
}

/* `stated` is the member "variables", or null. */
static int read_literal(struct reading *reading, struct formula *formula, const json_t *stated,
                        const json_t *value)
{
    int literal = (int)document_integer(reading->scope, &reading->document, value, "a literal",
                                        -MAX_FORMULA_VARIABLES, MAX_FORMULA_VARIABLES);
    if (literal == 0)
        READING_FAIL_JSON(reading, value, "0 is no literal: variables count from 1");
    if (stated && literal_variable(literal) > formula->shown)
        READING_FAIL_JSON(reading, value, "there is no variable %d, as \"variables\" is %d",
                          literal_variable(literal), formula->shown);
    formula->shown = MAX(formula->shown, literal_variable(literal));
    return literal;
}

static void read_prefix(struct reading *reading, struct formula *formula, const json_t *stated,
                        const json_t *prefix)
{
    static const char shape[] = "\"prefix\" must be an array such as [[\"a\",1],[\"e\",2]]";
    struct interner bound = {.scope = reading->scope};
    for (size_t i = 0; i < json_array_size(require_array(reading, prefix, shape)); i++) {
        const json_t *block = json_array_get(prefix, i), *mark = json_array_get(block, 0);
        if (!json_is_string(mark))
            READING_FAIL_JSON(reading, block, "%s", shape);
        struct text word = text_of(json_string_value(mark));
        bool universal = text_is_name(word, "a") || text_is_name(word, "forall");
        if (!universal && !text_is_name(word, "e") && !text_is_name(word, "exists"))
            READING_FAIL_JSON(reading, mark, "a quantifier is \"e\" or \"a\"");
        bool nested = json_array_size(block) == 2 && json_is_array(json_array_get(block, 1));
        const json_t *list = nested ? json_array_get(block, 1) : block;
        for (size_t j = !nested; j < json_array_size(list); j++) {
            const json_t *value = json_array_get(list, j);
            int variable = read_literal(reading, formula, stated, value);
            if (variable < 0)
                READING_FAIL_JSON(reading, value,
                                  "a quantifier binds variables, not negative literals");
            if (!formula_bind(formula, &bound, variable, universal))
                READING_FAIL_JSON(reading, value, "the variable %d is quantified twice", variable);
        }
    }
}

static struct formula *read_clauses(struct reading *reading)
{
    const struct document *document = &reading->document;
    struct formula *formula = formula_new(reading->scope);
    const json_t *stated = document_member(document, "variables");
    const json_t *prefix = document_member(document, "prefix");
    const json_t *clauses =
        require_array(reading, document_require(reading->scope, document, "clauses"),
                      "\"clauses\" must be an array of clauses");
    if (stated)
        formula->shown = (int)document_integer(reading->scope, document, stated, "\"variables\"", 0,
                                               MAX_FORMULA_VARIABLES);
    if (prefix)
        read_prefix(reading, formula, stated, prefix);
    literal_array literals = {0};
    for (size_t i = 0; i < json_array_size(clauses); i++) {
        const json_t *clause = require_array(reading, json_array_get(clauses, i),
                                             "a clause must be an array of literals");
        literals.count = 0;
        for (size_t j = 0; j < json_array_size(clause); j++)
            ARRAY_PUSH(reading->scope, literals,
                       read_literal(reading, formula, stated, json_array_get(clause, j)));
        cnf_add_clause(&formula->cnf, literals.items, literals.count);
    }
    const json_t *shown = reading->is_game ? NULL : document_member(document, "projection");
    formula->is_projected =
        shown && require_array(reading, shown, "\"projection\" must be an array of variables");
    for (size_t i = 0; i < json_array_size(shown); i++)
        ARRAY_PUSH(reading->scope, formula->projection,
                   (uint32_t)literal_variable(
                       read_literal(reading, formula, stated, json_array_get(shown, i))));
    sorted_make(&formula->projection);
    formula->cnf.variable_count = formula->shown;
    return formula;
}

static void *read_json(struct reading *reading)
{
    static const char *const members[] = {"variables",  "prefix",     "clauses",
                                          "expression", "projection", NULL};
    const struct document *document = &reading->document;
    reading_take_json_labels(reading, members);
    const json_t *typed = document_member(document, "expression");
    if (!typed)
        return formula_finish(reading, read_clauses(reading));
    if (document_member(document, "clauses") || document_member(document, "prefix") ||
        document_member(document, "projection"))
        PUZZLE_FAIL(reading, "a formula has \"expression\", or \"clauses\" with any \"prefix\" or "
                             "\"projection\"; not both");
    struct text text = document_string(reading->scope, document, typed, "\"expression\"");
    return formula_finish(reading, typed_read(reading, text, typed));
}

void formula_to_json(struct scope *scope, const struct formula *formula, bool quantified,
                     json_t *object)
{
    if (formula->expression) {
        json_put(scope, object, "expression", json_of_text(formula->expression->text));
        return;
    }
    json_put(scope, object, "variables", json_integer(formula->cnf.variable_count));
    json_t *list = quantified ? json_put(scope, object, "prefix", json_array()) : NULL;
    literal_array prefix = quantified ? written_prefix(scope, formula) : (literal_array){0};
    for (size_t i = 0; i < prefix.count; i++)
        json_push(
            scope, list,
            json_pack("[si]", prefix.items[i] < 0 ? "a" : "e", literal_variable(prefix.items[i])));
    list = formula->is_projected ? json_put(scope, object, "projection", json_array()) : NULL;
    for (size_t i = 0; i < formula->projection.count; i++)
        json_push(scope, list, json_integer(formula->projection.items[i]));
    list = json_put(scope, object, "clauses", json_array());
    FOR_EACH_CLAUSE (clause, &formula->cnf) {
        json_t *literals = json_push(scope, list, json_array());
        for (const int *literal = clause; *literal; literal++)
            json_push(scope, literals, json_integer(*literal));
        scope_tick(scope, 100);
    }
}

static void write_json(const struct writing *writing)
{
    const struct choices *choices = writing->puzzle;
    formula_to_json(writing->scope, choices->formula, writing->reading->is_game, writing->object);
}

const struct format FORMULA_JSON = {.name = "json",
                                    .is_json = true,
                                    .members = "clauses expression",
                                    .read = read_json,
                                    .write = write_json};
