/* What a student wants to know of a tile: whether it does what is claimed, and if not, why not. */
#include "puzzles/rush/moves.h"
#include "puzzles/rush/tile/survey.h"
#include "puzzles/rush/tile/type.h"

static void put_view(struct scope *scope, json_t *list, const struct ports *ports, unsigned view)
{
    FOR_EACH_PORT (port, ports)
        if (view & port->side)
            json_push(scope, list, json_string(side_letter(port->side)));
}

/* Those with the fewest open ports come first. */
static void report_views(struct report *report, const struct ports *ports, uint32_t views,
                         const char *member, const char *heading)
{
    struct scope *scope = report->scope;
    json_t *list = report_is_json(report) ? report_array(report, member) : NULL;
    struct buffer words = {.scope = scope};
    for (int size = 0; size <= SIDES; size++) {
        for (unsigned view = 0; view < VIEWS; view++) {
            if (!(views >> view & 1) || __builtin_popcount(view) != size)
                continue;
            buffer_print(&words, "%s%s", words.bytes.count ? "; " : "",
                         view_words(scope, ports, view));
            if (list)
                put_view(scope, json_push(scope, list, json_array()), ports, view);
        }
    }
    if (views)
        report_print(report, "  %s: %s\n", heading, buffer_string(&words));
}

/* A tile in which nothing moves keeps most claims, so it matters what else the claim would allow.
 */
static uint32_t missing_views(const struct gadget *gadget, const struct survey *survey)
{
    unsigned sides = 0;
    uint32_t missing = 0;
    FOR_EACH_PORT (port, &gadget->ports)
        sides |= port->side;
    for (unsigned view = 0; view < VIEWS; view++)
        if (!(view & ~sides) && claim_allows(gadget, view))
            missing |= 1U << view;
    return missing & ~survey->views;
}

static void report_liveness(struct report *report, const struct ports *ports,
                            const struct survey *survey)
{
    struct scope *scope = report->scope;
    report_flag(report, "live", survey->stuck.count == 0);
    json_t *list = report_is_json(report) ? report_array(report, "stuck") : NULL;
    report_print(report, "  With the other ports held still, %s\n",
                 survey->stuck.count ? "some states cannot get:"
                                     : "each of these can be reached from each.");
    for (size_t i = 0; i < survey->stuck.count; i++) {
        struct stuck_pair pair = survey->stuck.items[i];
        report_print(report, "    from %s to %s\n", view_words(scope, ports, pair.from),
                     view_words(scope, ports, pair.to));
        if (!list)
            continue;
        json_t *object = json_push(scope, list, json_object());
        put_view(scope, json_put(scope, object, "from", json_array()), ports, pair.from);
        put_view(scope, json_put(scope, object, "to", json_array()), ports, pair.to);
    }
}

/* Checks the moves with the referee, shows where they lead, and returns what is wrong there. */
static const char *report_evidence(const struct request *request, const char *member,
                                   move_array moves)
{
    const struct gadget *gadget = request->puzzle;
    struct scope *scope = request->scope;
    struct report *report = request->report;
    struct referee referee = referee_make(scope, &gadget->board);
    const char *breach = referee_play(&referee, moves)
                             ? NULL
                             : breach_words(scope, gadget, gadget_inspect(scope, gadget, &referee));
    if (!breach)
        scope_fault(scope, "the search's moves do not break the tile");
    if (moves.count)
        report_print(report, "  After %zu move%s, %s:\n", moves.count, plural(moves.count), breach);
    else
        report_print(report, "  At the start, %s:\n", breach);
    report_moves(report, member, &gadget->board, moves);
    if (!report_is_json(report))
        report_gadget(report, gadget, &referee);
    return breach;
}

static void report_findings(const struct request *request, const struct survey *survey)
{
    const struct gadget *gadget = request->puzzle;
    struct report *report = request->report;
    bool leaks = survey->leak.is_found, is_false = survey->false_claim.is_found;
    report->status = survey->breach.is_found ? STATUS_INVALID : STATUS_VALID;
    report_flag(report, "holds", !survey->breach.is_found);
    if (leaks || survey->is_complete)
        report_flag(report, "sealed", !leaks);
    if (is_false || survey->is_complete)
        report_flag(report, "claim_holds", !is_false);
    report_headline(report, ": %s",
                    leaks                 ? "it is not sealed"
                    : survey->is_complete ? "it is sealed"
                                          : "no leak was found");
    if (!text_is_empty(gadget->claim) && (is_false || survey->is_complete))
        report_headline(report, ", %s the claim %s", leaks == is_false ? "and" : "but",
                        is_false ? "fails" : "holds");
    if (!survey->breach.is_found)
        return;
    report_string(report, "breach",
                  text_of(report_evidence(request, "counterexample", survey->breach.moves)));
    if (is_false && survey->false_claim.moves.items != survey->breach.moves.items)
        report_evidence(request, "claim_counterexample", survey->false_claim.moves);
}

void tile_analyze(const struct request *request)
{
    const struct gadget *gadget = request->puzzle;
    struct report *report = request->report;
    struct survey survey = survey_all(request->scope, gadget);
    scope_open_exempt(request->scope);
    report_findings(request, &survey);
    report_flag(report, "complete", survey.is_complete);
    report_number(report, "states", survey.states);
    if (survey.is_complete) {
        report_print(report, "  States: %u\n", survey.states);
    } else {
        const char *cause = survey.is_stopped ? request->scope->task->failure.message
                                              : "the tile is broken; give --time to search on";
        report_string(report, "message", text_of(cause));
        report_print(report, "  States: %u were seen, and then no more: %s\n", survey.states,
                     cause);
    }
    report_views(report, &gadget->ports, survey.views, "views",
                 survey.is_complete ? "Open together" : "Open together, so far");
    if (!survey.is_complete)
        return;
    report_liveness(report, &gadget->ports, &survey);
    report_views(report, &gadget->ports, missing_views(gadget, &survey), "missing_views",
                 "Allowed, but never open together");
}
