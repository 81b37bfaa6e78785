#include "api/commands/ranking.h"

#include <inttypes.h>
#include <stdlib.h>

struct standing {
    int64_t score;
    size_t entry;
};

static int compare_standings(const void *first, const void *second)
{
    const struct standing *a = first, *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

void write_answer_name(struct buffer *out, struct attached_answer answer)
{
    buffer_add_printable(out, text_of(answer.file->name));
    if (answer.file->values.count > 1)
        buffer_print(out, " #%zu", answer_index(answer));
}

/* Equal scores share a rank. */
void report_ranking(struct report *report, attached_answer_array entries, const int64_t *scores)
{
    struct scope *scope = report->scope;
    struct standing *table = NEW(scope, struct standing, entries.count);
    for (size_t i = 0; i < entries.count; i++)
        table[i] = (struct standing){scores[i], i};
    qsort(table, entries.count, sizeof *table, compare_standings);
    json_t *list = report_is_json(report) ? report_array(report, "ranking") : NULL;
    report_print(report, "\nRanking:\n");
    for (size_t i = 0, rank = 0; i < entries.count; i++) {
        struct attached_answer entry = entries.items[table[i].entry];
        bool is_valid = table[i].score != NO_SCORE;
        rank = i && table[i].score == table[i - 1].score ? rank : i + 1;
        if (list && is_valid)
            json_push(scope, list,
                      json_pack("{s:I,s:I,s:s,s:I}", "rank", (json_int_t)rank, "score",
                                (json_int_t)table[i].score, "answer_file", entry.file->name,
                                "answer_index", (json_int_t)answer_index(entry)));
        if (list)
            continue;
        if (is_valid)
            report_print(report, "  %3zu. %6" PRId64 "  ", rank, table[i].score);
        else
            report_print(report, "    not valid  ");
        write_answer_name(&report->body, entry);
        report_print(report, "\n");
    }
}
