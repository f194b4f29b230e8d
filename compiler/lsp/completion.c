/* The list of what may be typed at the cursor. The editor narrows it down by the letters so far. */
#include "base/path.h"
#include "doc/signature.h"
#include "lsp/builtins.h"
#include "lsp/keywords.h"
#include "lsp/requests.h"
#include "parse/files.h"
#include "parse/layer_files.h"

/* Of the protocol's CompletionItemKind. */
enum { KIND_FUNCTION = 3, KIND_FIELD = 5, KIND_CLASS = 7, KIND_MODULE = 9, KIND_KEYWORD = 14 };

/* What comes first in the list. */
typedef enum Rank { RANK_LABEL, RANK_LOCAL, RANK_OWN, RANK_LIBRARY, RANK_BUILT_IN, RANK_KEYWORD } Rank;

typedef struct Menu {
    Arena *arena;
    const Probe *probe;
    cJSON *items;
    Map listed;
} Menu;

typedef struct Choice {
    const char *label;
    Rank rank;
    int kind;
    const char *detail, *doc; /* may be NULL */
} Choice;

static void add_choice(Menu *menu, Choice choice)
{
    if (map_get(&menu->listed, choice.label) != NULL)
        return;
    map_put(menu->arena, &menu->listed, choice.label, menu);
    cJSON *item = json_append(menu->items);
    cJSON_AddStringToObject(item, "label", choice.label);
    cJSON_AddNumberToObject(item, "kind", choice.kind);
    cJSON_AddStringToObject(item, "sortText", string_format(menu->arena, "%d%s", choice.rank, choice.label));
    if (choice.detail != NULL)
        cJSON_AddStringToObject(item, "detail", choice.detail);
    if (choice.doc == NULL)
        return;
    cJSON *documentation = cJSON_AddObjectToObject(item, "documentation");
    cJSON_AddStringToObject(documentation, "kind", "markdown");
    cJSON_AddStringToObject(documentation, "value", choice.doc);
}

static Choice declared_choice(const Analysis *analysis, const Declared *declared, const char *name)
{
    const char *path = "";
    source_at_offset(analysis, declared->name.span.start, &path);
    bool is_local = declared->sort == SORT_LOCAL || declared->sort == SORT_PARAMETER;
    Rank rank = is_in_library(analysis->view.workspace, path) ? RANK_LIBRARY : is_local ? RANK_LOCAL : RANK_OWN;
    return (Choice){name, rank, completion_kind(declared), declared_signature(analysis->view.arena, declared),
                    declared->doc};
}

static Choice choice_for(const Menu *menu, const Mentions *mentions, const char *name)
{
    const Declared *declared = declared_as(&mentions->catalogue, name);
    if (declared != NULL) {
        Choice choice = declared_choice(mentions->analysis, declared, name);
        const char *type = declared->sort == SORT_LOCAL ? mention_at(mentions, declared->name.span.start)->type : NULL;
        choice.detail = type != NULL ? string_format(menu->arena, "%s: %s", name, type) : choice.detail;
        return choice;
    }
    const BuiltinHelp *help = kind_before_probe(menu->probe, 1) != TOK_DOT ? builtin_help(name) : NULL;
    if (help == NULL)
        return (Choice){.label = name, .rank = RANK_BUILT_IN, .kind = KIND_FIELD};
    return (Choice){name, RANK_BUILT_IN, is_builtin_function(help) ? KIND_FUNCTION : KIND_CLASS, help->signature,
                    help->doc};
}

/* `check` looks a name up among all that can be called, or all types, and only then asks whether it fits. */
static bool fits(const Menu *menu, const Declared *declared)
{
    TokenKind previous = kind_before_probe(menu->probe, 1);
    bool wants_rows = previous == TOK_WHEN || previous == TOK_FOR || previous == TOK_FIRST;
    if (!wants_rows && previous != TOK_EMIT && previous != TOK_SPAWN)
        return true;
    if (declared == NULL)
        return false;
    if (is_declaration_of(declared, DECLARE_LOGIC) || is_declaration_of(declared, DECLARE_USE))
        return true;
    if (previous == TOK_SPAWN)
        return is_declaration_of(declared, DECLARE_SYNTHESIS);
    return is_declaration_of(declared, DECLARE_EVENT) || is_declaration_of(declared, DECLARE_CHANNEL) ||
           (wants_rows && is_declaration_of(declared, DECLARE_QUERY));
}

/* A binding is offered whole, as `key.w`. After a dot, only those of that device are left, and without it. */
static const char *rest_of_offer(const Probe *probe, const char *offer)
{
    const char *dot = strchr(offer, '.');
    if (dot == NULL || kind_before_probe(probe, 1) != TOK_DOT)
        return strchr(offer, ' ') == NULL ? offer : NULL;
    const Token *device = kind_before_probe(probe, 2) == TOK_NAME ? &LAST(probe->tokens) - 1 : NULL;
    bool is_its_own =
        device != NULL && string_starts_with(offer, device->as.name) && offer + strlen(device->as.name) == dot;
    return is_its_own ? dot + 1 : NULL;
}

static void add_names(Menu *menu)
{
    const Analysis *analysis = probe_for_names(menu->probe);
    if (analysis == NULL)
        return;
    Mentions mentions = find_mentions(analysis);
    EACH (const char *, offer, analysis->diagnostics->editing->offers) {
        const char *name = rest_of_offer(menu->probe, offer);
        if (name != NULL && fits(menu, declared_as(&mentions.catalogue, name)))
            add_choice(menu, choice_for(menu, &mentions, name));
    }
}

static bool is_given_already(const Probe *probe, size_t bracket, const char *label)
{
    const Token *tokens = probe->tokens.items;
    int depth = 0;
    for (size_t at = bracket + 1; at + 1 < probe->tokens.count; at++) {
        depth += is_opener(tokens[at].kind) - is_closer(tokens[at].kind);
        if (depth == 0 && is_name(tokens[at].kind) && tokens[at + 1].kind == TOK_COLON &&
            tokens[at - 1].kind != TOK_DOT && string_equal(tokens[at].as.name, label))
            return true;
    }
    return false;
}

static void add_labels(Menu *menu)
{
    const Probe *probe = menu->probe;
    size_t bracket = bracket_around_probe(probe);
    /* The label may be that of a part's field, as in `health.max:`. */
    TokenKind previous = kind_before_probe(probe, kind_before_probe(probe, 1) == TOK_DOT ? 3 : 1);
    if (bracket == SIZE_MAX || probe->tokens.items[bracket].kind == TOK_LEFT_BRACE ||
        (previous != TOK_COMMA && !is_opener(previous)) || probe->after[strspn(probe->after, " \t")] == ':')
        return;
    const Analysis *analysis = probe_for_labels(probe);
    if (analysis == NULL)
        return;
    Mentions mentions = find_mentions(analysis);
    EACH (const char *, offer, analysis->diagnostics->editing->offers) {
        const Declared *declared = declared_as(&mentions.catalogue, offer);
        if (declared == NULL || is_given_already(probe, bracket, offer))
            continue;
        bool is_part = declared->sort == SORT_MEMBER && declared->as.member->kind == MEMBER_HAS;
        Choice choice = declared_choice(analysis, declared, string_format(menu->arena, is_part ? "%s." : "%s:", offer));
        choice.rank = RANK_LABEL;
        add_choice(menu, choice);
    }
}

/* Of all that the file declares, or only the one with the name `wanted`. */
static void add_layers_in(Menu *menu, const char *path, const char *wanted, DeclarationKind kind)
{
    Diagnostics *diagnostics = new_diagnostics(menu->probe->view);
    const Source *source = source_in_view(diagnostics, path);
    if (source == NULL)
        return;
    const SyntaxFile *file = parse_source(menu->arena, source, diagnostics);
    EACH (const SyntaxDeclaration *, layer, file->declarations)
        if (layer->kind == kind && (wanted == NULL || string_equal(layer->name.text, wanted)))
            add_choice(menu, (Choice){layer->name.text, wanted == NULL ? RANK_OWN : RANK_LIBRARY, KIND_MODULE,
                                      diagnostics->error_count == 0 ? declaration_signature(menu->arena, layer) : NULL,
                                      layer->doc});
}

static void add_layers_under(Menu *menu, const char *folder, DeclarationKind kind)
{
    LayerFiles files = layer_files_in(menu->arena, folder);
    EACH (LayerFile, file, files)
        add_layers_in(menu, file.path, file.name, kind);
}

static void add_layers(Menu *menu, DeclarationKind kind)
{
    add_layers_in(menu, menu->probe->path, NULL, kind);
    add_layers_under(menu, path_folder(menu->arena, menu->probe->path), kind);
    EACH (const char *, folder, menu->probe->view.workspace->folders)
        add_layers_under(menu, folder, kind);
}

static void add_keywords(Menu *menu)
{
    for (const char *word = keywords_at(menu->probe); *word != '\0'; word += strcspn(word, ",") + 1)
        add_choice(menu, (Choice){.label = string_format(menu->arena, "%.*s", (int)strcspn(word, ","), word),
                                  .rank = RANK_KEYWORD,
                                  .kind = KIND_KEYWORD});
}

cJSON *answer_completion(Request *request)
{
    const char *path = request->document->path;
    const Source *source = source_in_view(new_diagnostics(request->view), path);
    if (source == NULL)
        return NULL;
    Span word = word_around(source, offset_of_position(source, json_member(request->parameters, "position")));
    Probe probe;
    Menu menu = {.arena = request->view.arena, .probe = &probe, .items = cJSON_CreateArray()};
    DeclarationKind kind = DECLARE_LOGIC;
    if (!place_probe(request->view, path, source, word, &probe) || declares_a_name(&probe))
        return menu.items;
    if (names_a_layer(&probe, &kind)) {
        add_layers(&menu, kind);
        return menu.items;
    }
    add_labels(&menu);
    add_names(&menu);
    add_keywords(&menu);
    return menu.items;
}
