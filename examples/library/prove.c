/* Runs a hardness proof: compiles a formula into Rush Hour, solves the board, and reads the moves
 * back as values for the variables. */
#include <gadgetry.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **arguments)
{
    static const char *const any[] = {"any", NULL};
    const char *text = count > 1 ? arguments[1] : "";
    gadgetry_puzzle *formula = NULL, *board = NULL;
    gadgetry_answer *solved = NULL, *lifted = NULL;
    gadgetry_solution *moves = NULL;
    gadgetry_context *context = gadgetry_context_new();
    if (!context)
        return GADGETRY_UNKNOWN;
    gadgetry_context_set_time(context, 10);

    gadgetry_status status = gadgetry_parse(context, "formula", text, strlen(text), NULL, &formula);
    if (status == GADGETRY_OK)
        status = gadgetry_reduce(context, formula, "rush-hour", NULL, &board);
    if (status == GADGETRY_OK)
        status = gadgetry_solve(context, board, any, &solved);
    if (status == GADGETRY_OK)
        status = gadgetry_solution_of(context, solved, &moves);
    if (status == GADGETRY_OK)
        status = gadgetry_lift(context, board, moves, NULL, &lifted);

    const gadgetry_error *error = gadgetry_context_error(context);
    if (status == GADGETRY_OK)
        puts(gadgetry_answer_text(lifted));
    else if (status == GADGETRY_NO)
        puts("The car cannot get out, so the formula is never true.");
    else if (error->line)
        fprintf(stderr, "%s:%zu:%zu: %s\n", error->file, error->line, error->column,
                error->message);
    else
        fprintf(stderr, "%s\n", error->message);

    gadgetry_answer_free(lifted);
    gadgetry_solution_free(moves);
    gadgetry_answer_free(solved);
    gadgetry_puzzle_free(board);
    gadgetry_puzzle_free(formula);
    gadgetry_context_free(context);
    return (int)status;
}
