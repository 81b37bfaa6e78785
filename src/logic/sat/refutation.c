/* CaDiCaL writes its proof to a stream, and the library writes no files. So the stream is one of
 * our own, which hands on whatever it is given. */
#include "logic/sat/refutation.h"

#include <string.h>

#include "logic/formula/formula.h"
#include "logic/sat/sat.h"

enum { PIECE_BYTES = 1 << 16 };

struct outflow {
    proof_sink *sink; /* null once the proof is whole */
    void *user;
    char piece[PIECE_BYTES + 1], buffer[PIECE_BYTES];
};

static ssize_t hand_on(void *cookie, const char *bytes, size_t size)
{
    struct outflow *outflow = cookie;
    for (size_t done = 0; outflow->sink && done < size; done += PIECE_BYTES) {
        size_t count = MIN(size - done, PIECE_BYTES);
        memcpy(outflow->piece, bytes + done, count);
        outflow->piece[count] = '\0';
        outflow->sink(outflow->user, outflow->piece);
    }
    return (ssize_t)size;
}

static void close_stream(void *stream)
{
    fclose(stream);
}

bool refute(struct scope *parent, const struct cnf *cnf, proof_sink *sink, void *user)
{
    struct scope *scope = scope_open(parent);
    struct outflow *outflow = NEW(scope, struct outflow, 1);
    outflow->sink = sink;
    outflow->user = user;
    FILE *stream = fopencookie(outflow, "w", (cookie_io_functions_t){.write = hand_on});
    if (!stream)
        scope_stop(scope, FAILURE_MEMORY);
    scope_defer(scope, close_stream, stream);
    setvbuf(stream, outflow->buffer, _IOFBF, sizeof outflow->buffer);
    struct sat *sat = sat_new(scope);
    sat_trace(sat, stream);
    sat_cnf(sat)->variable_count = cnf->variable_count;
    bool has_empty_clause = false;
    FOR_EACH_CLAUSE (clause, cnf) {
        cnf_add_clause(sat_cnf(sat), clause, (size_t)(clause_end(clause) - clause));
        has_empty_clause |= *clause == 0;
    }
    bool is_refuted = sat_solve(sat, NULL, 0, UNLIMITED_WORK) == ANSWER_NO;
    fflush(stream);
    /* A proof ends with the empty clause, which the solver leaves out if the formula has it. */
    if (has_empty_clause)
        sink(user, "0\n");
    outflow->sink = NULL;
    scope_close(scope);
    return is_refuted;
}
