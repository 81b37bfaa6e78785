/* QCIR in prenex form: quantifiers, an output, and gates. Each gate becomes a variable that its
 * clauses define (Tseitin's encoding), and that the existential player sets last. */
#include <string.h>

#include "puzzles/formula/formats/formats.h"

enum { SAMPLE_LINES = 1 + MAX_TITLE_LINES };

static const char SEPARATORS[] = " \t,";

/* "keyword(arguments)", with "name =" before it if it is a gate. */
struct statement {
    struct text name, keyword, arguments;
};

struct qcir_reader {
    struct reading *reading;
    struct formula *formula;
    struct interner bound;
    bool has_names; /* else each variable is a number, and keeps it */
    literal_array inputs;
};

static bool split_statement(struct text line, struct statement *statement)
{
    const char *open = memchr(line.start, '(', text_size(line));
    if (!open || line.end[-1] != ')')
        return false;
    struct text head = {line.start, open};
    *statement = (struct statement){text_of(""), text_trim(head), {open + 1, line.end - 1}};
    text_split_setting(head, &statement->name, &statement->keyword);
    return text_is_among(statement->keyword, text_is_empty(statement->name)
                                                 ? "free exists forall output"
                                                 : "and or xor ite exists forall");
}

/* From the first statement on, past any title. */
static struct text past_qcir_title(struct text text)
{
    struct statement statement;
    struct text rest = text, line;
    for (int i = 0; i < SAMPLE_LINES && text_take_content_line(&rest, &line); i++)
        if (split_statement(line, &statement))
            return (struct text){line.start, text.end};
    return text;
}

static bool claims_qcir(const struct reading *file)
{
    struct statement statement;
    struct text rest = past_qcir_title(file->text), line;
    while (text_take_content_line(&rest, &line) && split_statement(line, &statement))
        if (text_is_name(statement.keyword, "output"))
            return true;
    return strncasecmp(file->start, "#QCIR", 5) == 0;
}

/* The variable that a name such as 12 stands for; 0 if it is any other name. */
static int number_of(struct text name)
{
    uint64_t number;
    bool is_number = text_to_number(name, &number) && *name.start != '0';
    return is_number && number <= MAX_FORMULA_VARIABLES ? (int)number : 0;
}

static bool has_names(struct text text)
{
    struct statement statement;
    for (struct text line, word;
         text_take_content_line(&text, &line) && split_statement(line, &statement);) {
        bool declares = text_is_empty(statement.name) && !text_is_name(statement.keyword, "output");
        for (struct text list = declares ? statement.arguments : statement.name;
             text_take_token(&list, SEPARATORS, &word);)
            if (!number_of(word))
                return true;
    }
    return false;
}

/* 0 if it has not been declared. */
static int variable_named(const struct qcir_reader *reader, struct text name)
{
    if (reader->has_names)
        return (int)(interner_find(&reader->formula->names, name.start, text_size(name)) + 1);
    int variable = number_of(name);
    return interner_find(&reader->bound, &variable, sizeof variable) == NO_ID ? 0 : variable;
}

static int declare(struct qcir_reader *reader, struct text name, bool universal)
{
    struct formula *formula = reader->formula;
    for (const char *at = name.start; at < name.end; at++)
        if (!is_ascii_letter((unsigned char)*at) && !is_digit((unsigned char)*at) && *at != '_')
            READING_FAIL(reader->reading, at, "a name in QCIR has only letters, digits and _");
    int variable = reader->has_names
                       ? (int)interner_add(&formula->names, name.start, text_size(name)) + 1
                       : number_of(name);
    if (!formula_bind(formula, &reader->bound, variable, universal))
        READING_FAIL(reader->reading, name.start, "%.*s is declared twice", TEXT_ARGUMENTS(name));
    formula->shown = formula->cnf.variable_count = MAX(formula->shown, variable);
    return variable;
}

static void read_inputs(struct qcir_reader *reader, struct text arguments)
{
    reader->inputs.count = 0;
    for (struct text word; text_take_token(&arguments, SEPARATORS, &word);) {
        bool is_negative = text_take_prefix(&word, "-");
        int variable = variable_named(reader, word);
        if (!variable)
            READING_FAIL(
                reader->reading, word.start,
                "\"%.*s\" is neither a quantified or free variable, nor a gate that comes earlier",
                TEXT_ARGUMENTS(word));
        ARRAY_PUSH(reader->reading->scope, reader->inputs, is_negative ? -variable : variable);
    }
}

static void define_choice(struct cnf *cnf, int gate, int condition, int then, int otherwise)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        CNF_CLAUSE(cnf, -condition, -sign * then, sign * gate);
        CNF_CLAUSE(cnf, condition, -sign * otherwise, sign * gate);
    }
}

static void read_gate(struct qcir_reader *reader, struct statement statement)
{
    struct cnf *cnf = &reader->formula->cnf;
    if (text_is_among(statement.keyword, "exists forall"))
        READING_FAIL(reader->reading, statement.keyword.start,
                     "only prenex QCIR is read: every quantifier must come before the gates");
    read_inputs(reader, statement.arguments);
    int gate = declare(reader, statement.name, false), *in = reader->inputs.items;
    size_t needed = text_is_name(statement.keyword, "xor") ? 2 : 3;
    if (text_is_among(statement.keyword, "xor ite")) {
        if (reader->inputs.count != needed)
            READING_FAIL(reader->reading, statement.keyword.start, "%.*s takes %zu inputs",
                         TEXT_ARGUMENTS(statement.keyword), needed);
        define_choice(cnf, gate, in[0], needed == 2 ? -in[1] : in[1], in[needed - 1]);
        return;
    }
    int sign = text_is_name(statement.keyword, "or") ? 1 : -1;
    for (size_t i = 0; i < reader->inputs.count; i++) {
        in[i] *= sign;
        CNF_CLAUSE(cnf, sign * gate, -in[i]);
    }
    ARRAY_PUSH(reader->reading->scope, reader->inputs, -sign * gate);
    cnf_add_clause(cnf, reader->inputs.items, reader->inputs.count);
}

static void *read_qcir(struct reading *reading)
{
    struct text rest = past_qcir_title(reading->text), line, word, output = {0};
    struct qcir_reader reader = {
        reading, formula_new(reading->scope), {.scope = reading->scope}, has_names(rest)};
    for (struct statement statement; text_take_content_line(&rest, &line);) {
        if (!split_statement(line, &statement))
            READING_FAIL(reading, line.start,
                         "expected free(...), exists(...), forall(...), output(...), or a gate "
                         "such as 3 = and(1, -2)");
        bool is_free = text_is_name(statement.keyword, "free");
        if (!text_is_empty(statement.name))
            read_gate(&reader, statement);
        else if (text_is_name(statement.keyword, "output") && !output.start)
            output = statement.arguments;
        else if (output.start || reader.formula->cnf.clause_count ||
                 (is_free && reader.formula->prefix.count))
            READING_FAIL(reading, line.start,
                         "the order is free, the quantifiers, one output, and the gates");
        else
            while (text_take_token(&statement.arguments, SEPARATORS, &word))
                declare(&reader, word, text_is_name(statement.keyword, "forall"));
    }
    if (output.start)
        read_inputs(&reader, output);
    if (!output.start || reader.inputs.count != 1)
        READING_FAIL(reading, output.start ? output.start : reading->start,
                     "QCIR needs a line output(LITERAL)");
    cnf_add_clause(&reader.formula->cnf, reader.inputs.items, 1);
    return formula_finish(reading, reader.formula);
}

/* An OR for each clause, and an AND of them all. */
static void write_qcir(const struct writing *writing)
{
    const struct formula *formula = ((const struct choices *)writing->puzzle)->formula;
    struct buffer *out = writing->out;
    literal_array prefix = written_prefix(writing->scope, formula);
    reading_warn(
        writing->reading, writing->reading->start,
        "the qcir format adds a gate for each clause, and has no room for names or a history");
    buffer_add_string(out, "#QCIR-G14\n");
    for (size_t i = 0; i < formula->free_count; i++)
        buffer_print(out, "%s%d%s", i ? ", " : "free(", formula->prefix.items[i],
                     i + 1 == formula->free_count ? ")\n" : "");
    for (size_t i = 0; i < prefix.count; i++) {
        bool universal = prefix.items[i] < 0;
        buffer_print(out, "%s%d%s",
                     i && universal == (prefix.items[i - 1] < 0) ? ", "
                     : universal                                 ? "forall("
                                                                 : "exists(",
                     literal_variable(prefix.items[i]),
                     i + 1 < prefix.count && universal == (prefix.items[i + 1] < 0) ? "" : ")\n");
    }
    size_t first = (size_t)formula->cnf.variable_count + 1, gate = first,
           last = first + formula->cnf.clause_count;
    buffer_print(out, "output(%zu)\n", last);
    FOR_EACH_CLAUSE (clause, &formula->cnf) {
        scope_tick(writing->scope, 100);
        buffer_print(out, "%zu = or(", gate++);
        for (const int *literal = clause; *literal; literal++)
            buffer_print(out, "%s%d", literal > clause ? ", " : "", *literal);
        buffer_add_string(out, ")\n");
    }
    buffer_print(out, "%zu = and(", last);
    for (gate = first; gate < last; gate++)
        buffer_print(out, "%s%zu", gate > first ? ", " : "", gate);
    buffer_add_string(out, ")\n");
}

const struct format QCIR = {.name = "qcir",
                            .holds_one = true,
                            .claims_text = claims_qcir,
                            .read = read_qcir,
                            .write = write_qcir};
