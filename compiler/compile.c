#include "compile.h"

#include "assets/alphabet.h"
#include "assets/assets.h"
#include "base/blame.h"
#include "base/limits.h"
#include "check/check.h"
#include "compose/compose.h"
#include "explain/explain.h"
#include "ir/dump.h"
#include "ir/walk.h"
#include "lower/lower.h"
#include "parse/parse.h"
#include "plan/plan.h"
#include "print/print.h"

typedef enum Pass { PASS_PARSE, PASS_CHECK, PASS_COMPOSE, PASS_PLAN, PASS_LOWER, PASS_PRINT } Pass;

static const char *const pass_names[] = {"parse", "check", "compose", "plan", "lower", "print"};

static SyntaxDeclaration *only_game(const SyntaxFile *file, Diagnostics *diagnostics)
{
    SyntaxDeclaration *game = NULL;
    EACH (SyntaxDeclaration *, layer, file->declarations) {
        if (layer->kind == DECLARE_GAME && game != NULL) {
            report_error(diagnostics, layer->name.span, "a file holds one game, and this one already has `%s`",
                         game->name.text);
            return NULL;
        }
        game = layer->kind == DECLARE_GAME ? layer : game;
    }
    if (game == NULL) {
        report_error(diagnostics, (Span){file->source->base, file->source->base}, "this file has no `game`");
        report_hint(diagnostics, "a game starts `game name { ... }`");
    }
    return game;
}

static bool holds_assets(const CompileOptions *options)
{
    return options->purpose != PURPOSE_TEST && options->purpose != PURPOSE_PLAYTEST && !options->omits_assets;
}

static Extras extras_for(Purpose purpose)
{
    return (Extras){.tests = purpose == PURPOSE_TEST,
                    .goals = purpose == PURPOSE_PLAYTEST || purpose == PURPOSE_EDIT,
                    .firing_log = purpose == PURPOSE_EDIT};
}

static Strings passes_to_skip(Arena *arena, const CompileOptions *options)
{
    Strings skipped = {0};
    EACH (const char *, name, options->disabled_passes)
        PUSH(arena, skipped, name);
    /* A folded field could not keep the value that it had before an edit. */
    if (options->is_reloaded || options->purpose == PURPOSE_EDIT)
        PUSH(arena, skipped, "fields");
    return skipped;
}

/* Runs the passes from `check` to `last` on one layer. NULL after an error. */
static Program *run_passes(Arena *arena, const CompileOptions *options, const SyntaxFile *file,
                           SyntaxDeclaration *layer, Pass last, Diagnostics *diagnostics)
{
    Program *program =
        check_program(arena, file, layer, layer->kind == DECLARE_GAME ? options->defines : (Strings){0}, diagnostics);
    if (program == NULL ||
        (last > PASS_CHECK && !compose_program(program, extras_for(options->purpose), diagnostics))) {
        blame_users_lines(diagnostics);
        return NULL;
    }
    if (last == PASS_PRINT && holds_assets(options) && !gather_glyphs(program))
        return NULL;
    const char *broken = last >= PASS_PLAN && !options->plain_plan
                             ? plan_program(program, passes_to_skip(arena, options), options->verify)
                             : NULL;
    if (broken != NULL) {
        report_error(diagnostics, (Span){0}, "a fault in the compiler: %s", broken);
        return NULL;
    }
    if (last >= PASS_LOWER)
        lower_program(program);
    return program;
}

static Program *compile_game(Arena *arena, const CompileOptions *options, Pass last, Diagnostics *diagnostics)
{
    const SyntaxFile *file = load_program(arena, options->path, options->folders, diagnostics);
    SyntaxDeclaration *game = file != NULL ? only_game(file, diagnostics) : NULL;
    return game != NULL ? run_passes(arena, options, file, game, last, diagnostics) : NULL;
}

static bool builds_on(SyntaxDeclarations declarations, const SyntaxDeclaration *wanted)
{
    EACH (SyntaxDeclaration *, declaration, declarations) {
        bool is_layer = syntax_is_layer(declaration);
        const SyntaxReference *named = is_layer                           ? declaration->as.layer.base
                                       : declaration->kind == DECLARE_USE ? declaration->as.use.logic
                                                                          : NULL;
        if (named != NULL && named->layer == wanted)
            return true;
        if (is_layer && builds_on(declaration->as.layer.declarations, wanted))
            return true;
        if (declaration->kind == DECLARE_INCLUDE && builds_on(declaration->as.include.declarations, wanted))
            return true;
    }
    return false;
}

bool compile_check(Arena *arena, const CompileOptions *options, Diagnostics *diagnostics)
{
    const SyntaxFile *file = load_program(arena, options->path, options->folders, diagnostics);
    return file != NULL && compile_check_loaded(arena, options, file, diagnostics);
}

bool compile_check_loaded(Arena *arena, const CompileOptions *options, const SyntaxFile *file, Diagnostics *diagnostics)
{
    size_t games = 0;
    EACH (SyntaxDeclaration *, layer, file->declarations)
        games += layer->kind == DECLARE_GAME;
    if ((games > 1 || file->declarations.count == 0) && only_game(file, diagnostics) == NULL)
        return false;
    EACH (SyntaxDeclaration *, layer, file->declarations)
        if (!builds_on(file->declarations, layer))
            run_passes(arena, options, file, layer, options->skips_compose ? PASS_CHECK : PASS_COMPOSE, diagnostics);
    return diagnostics->error_count == 0;
}

static void describe(Program *program, Generated *generated)
{
    generated->test_count = program->tests.count;
    EACH (Function *, function, program->functions) {
        generated->has_externs |= function->is_extern;
        Block statements = statements_in(program, function->body);
        EACH (Statement *, statement, statements)
            generated->has_wide_loops |=
                statement->is_vector || statement->kind == STATEMENT_SIFT || statement->index != NULL;
    }
}

/* Leaves the program with empty files, and returns its assets as they were. */
static const Assets *set_files_aside(Arena *arena, Assets *assets)
{
    const Assets *whole = arena_copy(arena, assets, sizeof *assets);
    assets->pngs.items = arena_allocate(arena, assets->pngs.count * sizeof(ast_bytes));
    assets->sounds.items = arena_allocate(arena, assets->sounds.count * sizeof(ast_bytes));
    return whole;
}

bool compile_generate(Arena *arena, const CompileOptions *options, Diagnostics *diagnostics, Generated *generated)
{
    Program *program = compile_game(arena, options, PASS_PRINT, diagnostics);
    if (program == NULL)
        return false;
    const Assets *assets = options->sets_files_aside ? set_files_aside(arena, program->assets) : program->assets;
    PrintOptions printing = {options->prefix, &diagnostics->sources, options->purpose != PURPOSE_EMBED,
                             options->line_directives, holds_assets(options)};
    Printed printed = print_program(program, &printing);
    if (strlen(printed.source) + strlen(printed.header) > LIMIT_GENERATED_BYTES) {
        report_error(diagnostics, (Span){0}, "the C for `%s` passes the limit of %d MiB", program->name,
                     LIMIT_GENERATED_BYTES >> 20);
        report_hint(diagnostics, "long texts and constant arrays take the most");
        return false;
    }
    *generated = (Generated){.name = printed.name,
                             .prefix = printed.prefix,
                             .header = printed.header,
                             .source = printed.source,
                             .reflection = printed.reflection};
    generated->assets = assets;
    describe(program, generated);
    return true;
}

bool compile_explain(Arena *arena, const CompileOptions *options, bool as_dot, Diagnostics *diagnostics, Buffer *output)
{
    Program *program = compile_game(arena, options, PASS_LOWER, diagnostics);
    if (program != NULL)
        (as_dot ? explain_dataflow : explain_plan)(program, output);
    return program != NULL;
}

bool compile_dump(Arena *arena, const CompileOptions *options, const char *pass, Diagnostics *diagnostics,
                  Buffer *output)
{
    Pass last = PASS_PARSE;
    while (last < PASS_PRINT && !string_equal(pass_names[last], pass))
        last++;
    Generated generated;
    if (last == PASS_PARSE) {
        const SyntaxFile *file = load_program(arena, options->path, options->folders, diagnostics);
        if (file != NULL)
            syntax_dump(file, output);
    } else if (last != PASS_PRINT) {
        Program *program = compile_game(arena, options, last, diagnostics);
        if (program != NULL)
            program_dump(program, output);
    } else if (compile_generate(arena, options, diagnostics, &generated)) {
        buffer_add(output, generated.header);
        buffer_add(output, generated.source);
    }
    return diagnostics->error_count == 0;
}

Strings compile_pass_names(Arena *arena)
{
    return (Strings){arena_copy(arena, pass_names, sizeof pass_names), COUNT_OF(pass_names), COUNT_OF(pass_names)};
}

Strings compile_planner_pass_names(Arena *arena)
{
    return plan_pass_names(arena);
}
