/* Our JSON form of a circuit, which has AIGER's lists as arrays. */
#include "puzzles/aig/formats/builder.h"
#include "puzzles/aig/type.h"

static void read_list(struct aig_builder *builder, enum aig_list list)
{
    struct reading *reading = builder->reading;
    const json_t *entries = document_member(&reading->document, AIG_MEMBERS[list]);
    if (entries && !json_is_array(entries))
        READING_FAIL_JSON(reading, entries, "\"%s\" must be an array", AIG_MEMBERS[list]);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        size_t count = json_is_array(entry) ? json_array_size(entry) : 1;
        uint64_t numbers[3];
        for (size_t j = 0; j < MIN(count, COUNT_OF(numbers)); j++)
            numbers[j] =
                (uint64_t)document_integer(reading->scope, &reading->document,
                                           json_is_array(entry) ? json_array_get(entry, j) : entry,
                                           "a literal", 0, UINT32_MAX - 1);
        aig_builder_add(builder, list, numbers, count, (struct entry_place){.value = entry});
    }
}

static void *read_json(struct reading *reading)
{
    static const char *const members[] = {"inputs", "latches", "outputs", "bad", "constraints",
                                          "ands",   "symbols", "cycles",  NULL};
    const struct document *document = &reading->document;
    struct aig_builder builder = {reading};
    reading_take_json_labels(reading, members);
    for (enum aig_list list = 0; list < AIG_LISTS; list++)
        read_list(&builder, list);
    json_t *symbols = document_member(document, "symbols"),
           *cycles = document_member(document, "cycles");
    if (symbols && !json_is_object(symbols))
        READING_FAIL_JSON(reading, symbols,
                          "\"symbols\" must be an object such as {\"i0\":\"key\"}");
    for (void *it = json_object_iter(symbols); it; it = json_object_iter_next(symbols, it)) {
        const json_t *name = json_object_iter_value(it);
        aig_builder_name(&builder, text_of(json_object_iter_key(it)),
                         document_string(reading->scope, document, name, "a name"),
                         (struct entry_place){.value = name});
    }
    if (cycles)
        builder.aig.max_cycles = (uint64_t)document_integer(reading->scope, document, cycles,
                                                            "\"cycles\"", 1, MAX_CYCLES);
    return aig_builder_finish(&builder);
}

static void write_json(const struct writing *writing)
{
    struct scope *scope = writing->scope;
    const struct aig *aig = writing->puzzle;
    json_t *symbols = json_owned(scope, json_object());
    for (enum aig_list list = 0; list < AIG_LISTS; list++) {
        json_t *entries = aig_count(aig, list)
                              ? json_put(scope, writing->object, AIG_MEMBERS[list], json_array())
                              : NULL;
        for (size_t i = 0; i < aig_count(aig, list); i++) {
            struct aig_entry entry = aig->lists[list].items[i];
            json_push(scope, entries,
                      json_pack(has_operands(list) ? "[III]" : "I", (json_int_t)entry.literal,
                                (json_int_t)entry.operands[0], (json_int_t)entry.operands[1]));
            if (entry.name)
                json_put(scope, symbols, scope_print(scope, "%c%zu", SYMBOL_LETTERS[list], i),
                         json_string(entry.name));
            scope_tick(scope, 200);
        }
    }
    if (json_object_size(symbols))
        json_put(scope, writing->object, "symbols", json_incref(symbols));
    if (aig->max_cycles)
        json_put(scope, writing->object, "cycles", json_integer((json_int_t)aig->max_cycles));
}

const struct format AIG_JSON = {.name = "json",
                                .is_json = true,
                                .members = "latches ands",
                                .read = read_json,
                                .write = write_json};
