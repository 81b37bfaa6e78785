/* The ranking with which `verify` ends, when it has judged several entries to one competition. */
#ifndef API_COMMANDS_RANKING_H
#define API_COMMANDS_RANKING_H

#include "api/input/solution_file.h"

enum { NO_SCORE = -1 };

/* `scores` has one for each entry, or NO_SCORE if that is not valid. */
void report_ranking(struct report *report, attached_answer_array entries, const int64_t *scores);

/* An answer's place in its file, from 0. */
static inline size_t answer_index(struct attached_answer answer)
{
    return answer.value ? answer.value->order : 0;
}

/* Its file's name, and that place if the file has several. */
void write_answer_name(struct buffer *out, struct attached_answer answer);

#endif
