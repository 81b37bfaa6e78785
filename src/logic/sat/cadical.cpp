// CaDiCaL is C++, and throws when memory runs out. Each call that can allocate is wrapped here, so
// that no exception reaches the C code. The assertions state which of its states each call needs.
#include "logic/sat/cadical.h"

#include <cadical.hpp>
#include <cassert>
#include <cstdlib>
#include <cstring>
#include <exception>

// CaDiCaL takes options from the environment, and with CADICAL_API_TRACE it prints, writes a file
// and aborts. Where it is linked statically, the linker sends its calls of getenv here.
#ifdef GADGETRY_WRAPS_GETENV
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's name
extern "C" char *__wrap_getenv(const char *name)
{
    return strncmp(name, "CADICAL", 7) == 0 ? nullptr : secure_getenv(name);
}
#endif

bool cadical_would_trace(void)
{
    return getenv("CADICAL_API_TRACE") || getenv("CADICALAPITRACE");
}

struct cadical final : CaDiCaL::Terminator, CaDiCaL::Learner {
    cadical_hooks hooks;
    CaDiCaL::Solver solver;
    bool has_thrown = false;

    explicit cadical(cadical_hooks given) : hooks(given)
    {
        solver.set("quiet", 1);
        solver.set("factor", 0); // later versions would add variables of their own
        solver.connect_terminator(this);
        solver.connect_learner(this);
    }

    bool terminate() override
    {
        return hooks.must_stop(hooks.user);
    }

    bool learning(int size) override
    {
        hooks.learned(hooks.user, size);
        return false;
    }

    void learn(int /* literal */) override {}
};

template <typename Action> static bool survives(cadical *wrapper, Action action)
{
    assert(!wrapper->has_thrown);
    try {
        action();
    } catch (const std::exception &) {
        wrapper->has_thrown = true;
    }
    return !wrapper->has_thrown;
}

// Newer versions call it resize. The last argument makes that the better match where both exist.
template <typename Solver>
static auto make_room(Solver &solver, int variables, int /* preferred */)
    -> decltype(solver.resize(variables))
{
    solver.resize(variables);
}

template <typename Solver> static void make_room(Solver &solver, int variables, long /* fallback */)
{
    solver.reserve(variables);
}

cadical *cadical_new(cadical_hooks hooks)
{
    try {
        return new cadical(hooks);
    } catch (const std::exception &) {
        return nullptr;
    }
}

// An exception while CaDiCaL enlarges its tables or moves its clauses leaves pointers that its
// destructor would free wrongly. Losing the memory is the lesser harm.
void cadical_delete(void *solver)
{
    auto *wrapper = static_cast<cadical *>(solver);
    if (!wrapper->has_thrown)
        delete wrapper;
}

void cadical_set(cadical *wrapper, const char *option, int value)
{
    assert(wrapper->solver.state() == CaDiCaL::CONFIGURING);
    wrapper->solver.set(option, value);
}

bool cadical_trace(cadical *wrapper, FILE *stream)
{
    cadical_set(wrapper, "binary", 0);
    bool is_open = false;
    return survives(wrapper, [&] { is_open = wrapper->solver.trace_proof(stream, "proof"); }) &&
           is_open;
}

bool cadical_add(cadical *wrapper, int variable_count, const int *literals, size_t count)
{
    return survives(wrapper, [&] {
        if (variable_count > 0)
            make_room(wrapper->solver, variable_count, 0);
        for (size_t i = 0; i < count; i++)
            wrapper->solver.add(literals[i]);
    });
}

bool cadical_solve(cadical *wrapper, const int *assumptions, size_t count, int *answer)
{
    assert(wrapper->solver.state() & CaDiCaL::READY);
    return survives(wrapper, [&] {
        for (size_t i = 0; i < count; i++)
            wrapper->solver.assume(assumptions[i]);
        *answer = wrapper->solver.solve();
        // Version 1.5.3 keeps the constraint of a search that was stopped.
        if (*answer == 0)
            wrapper->solver.reset_constraint();
        // The first value asked for completes the model, which allocates.
        if (*answer == 10 && wrapper->solver.vars() > 0)
            wrapper->solver.val(1);
        // So does the first question about a refutation.
        if (*answer == 20 && count > 0)
            wrapper->solver.failed(assumptions[0]);
    });
}

bool cadical_is_true(cadical *wrapper, int literal)
{
    assert(wrapper->solver.state() == CaDiCaL::SATISFIED);
    int variable = literal < 0 ? -literal : literal;
    return (wrapper->solver.val(variable) > 0) == (literal > 0);
}

bool cadical_constrain(cadical *wrapper, const int *literals, size_t count)
{
    return survives(wrapper, [&] {
        for (size_t i = 0; i < count; i++)
            wrapper->solver.constrain(literals[i]);
        wrapper->solver.constrain(0);
    });
}

bool cadical_failed(cadical *wrapper, int literal)
{
    assert(wrapper->solver.state() == CaDiCaL::UNSATISFIED);
    return wrapper->solver.failed(literal);
}
