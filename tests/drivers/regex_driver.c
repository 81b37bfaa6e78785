/* {"pattern": P, "texts": [T...]} gives, for each text, whether it matches according to the plain
 * matcher, the unrolled circuit, the filter and the decision diagram. */
#include "driver.h"
#include "regex/fixed_length/diagram.h"
#include "regex/fixed_length/graph.h"
#include "regex/fixed_length/unroll.h"
#include "regex/match/program.h"

static void judge_by_circuit(struct scope *scope, const struct regex *regex, index_array text,
                             json_t *verdicts)
{
    index_array alphabet = {0};
    for (size_t i = 0; i <= text.count; i++)
        ARRAY_PUSH(scope, alphabet, i < text.count ? text.items[i] : 'a');
    sorted_make(&alphabet);
    struct symbols symbols = symbols_make(
        scope, (struct symbol_sources){alphabet.items, alphabet.count, &regex, 1}, MERGE_TO_COUNT);
    uint32_t length = (uint32_t)text.count;
    uint64_t *domains = NEW(scope, uint64_t, length), *supported = NEW(scope, uint64_t, length);
    for (uint32_t i = 0; i < length; i++)
        bits_add(&domains[i], symbols_find(&symbols, text.items[i]));

    struct circuits *circuits = circuits_new(scope, &symbols);
    uint32_t circuit = unroll(unroller_new(scope, circuits), regex, length);
    uint32_t diagram = diagram_of(circuits, circuit, UNLIMITED_WORK);
    struct filter filter = {scope};
    const struct graph *graph = graph_new(scope, circuits, circuit, length);
    json_array_append_new(verdicts, json_integer(circuit_restrict(circuits, circuit, domains)));
    json_array_append_new(verdicts, json_integer(graph_filter(graph, &filter, domains, supported)));
    json_array_append_new(verdicts, json_integer(circuit_restrict(circuits, diagram, domains)));
}

static void answer_line(struct reading *reading, json_t *answer)
{
    struct scope *scope = reading->scope;
    const struct document *document = &reading->document;
    const struct regex *regex = regex_compile(
        scope, document_string(scope, document, document_member(document, "pattern"), "pattern"));
    json_t *texts = document_member(document, "texts");
    json_t *all = json_put(scope, answer, "verdicts", json_array());
    for (size_t i = 0; i < json_array_size(texts); i++) {
        struct text rest = document_string(scope, document, json_array_get(texts, i), "text");
        index_array text = {0};
        for (uint32_t character; text_take_character(&rest, &character);)
            ARRAY_PUSH(scope, text, character);
        json_t *verdicts = json_push(scope, all, json_array());
        json_push(scope, verdicts,
                  json_integer(regex_matches(scope, regex, text.items, text.count)));
        if (text.count)
            judge_by_circuit(scope, regex, text, verdicts);
    }
}
