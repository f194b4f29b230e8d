/* The life of a session, and which function answers which message. */
#include "lsp/server.h"

#include "lsp/problems.h"
#include "lsp/requests.h"
#include "lsp/transport.h"

/* The protocol's error codes. */
enum {
    NOT_JSON = -32700,
    INVALID_REQUEST = -32600,
    UNKNOWN_METHOD = -32601,
    INVALID_PARAMETERS = -32602,
    NOT_INITIALIZED = -32002,
    REFUSED = -32803,
};

typedef enum Stage { STAGE_NEW, STAGE_SERVING, STAGE_SHUT_DOWN } Stage;

typedef struct Server {
    Arena lasting;
    Workspace workspace;
    const char *version;
    Stage stage;
    bool has_changes; /* since the problems were last published */
    bool is_leaving;
    const char *trouble; /* why it is */
} Server;

static const struct {
    const char *method;
    Answer *answer;
} ANSWERS[] = {
    {"textDocument/hover", answer_hover},
    {"textDocument/definition", answer_definition},
    {"textDocument/completion", answer_completion},
    {"textDocument/references", answer_references},
    {"textDocument/prepareRename", answer_prepare_rename},
    {"textDocument/rename", answer_rename},
    {"textDocument/documentSymbol", answer_symbols},
    {"textDocument/formatting", answer_formatting},
};

/* `change` 1 asks for the whole text each time. */
static const char CAPABILITIES[] = "{\"textDocumentSync\": {\"openClose\": true, \"change\": 1, \"save\": true},"
                                   "\"hoverProvider\": true, \"definitionProvider\": true,"
                                   "\"completionProvider\": {\"triggerCharacters\": [\".\"]},"
                                   "\"referencesProvider\": true, \"renameProvider\": {\"prepareProvider\": true},"
                                   "\"documentSymbolProvider\": true, \"documentFormattingProvider\": true}";

static void reply(const cJSON *id, const char *name, cJSON *value)
{
    cJSON *response = cJSON_CreateObject();
    cJSON_AddItemToObject(response, "id", id != NULL ? cJSON_Duplicate(id, true) : cJSON_CreateNull());
    cJSON_AddItemToObject(response, name, value != NULL ? value : cJSON_CreateNull());
    send_message(response);
}

static void refuse(const cJSON *id, int code, const char *reason)
{
    cJSON *error = cJSON_CreateObject();
    cJSON_AddNumberToObject(error, "code", code);
    cJSON_AddStringToObject(error, "message", reason);
    reply(id, "error", error);
}

static void add_tree(Server *server, const char *uri)
{
    const char *path = path_of_uri(&server->lasting, uri);
    if (*uri != '\0' && !strings_contain(server->workspace.trees, path))
        PUSH(&server->lasting, server->workspace.trees, path);
}

static cJSON *initialize(Server *server, const cJSON *parameters)
{
    server->stage = STAGE_SERVING;
    add_tree(server, json_text(parameters, "rootUri"));
    const cJSON *folders = json_member(parameters, "workspaceFolders");
    for (const cJSON *folder = folders != NULL ? folders->child : NULL; folder != NULL; folder = folder->next)
        add_tree(server, json_text(folder, "uri"));
    cJSON *result = cJSON_CreateObject();
    cJSON_AddItemToObject(result, "capabilities", cJSON_Parse(CAPABILITIES));
    cJSON *about = cJSON_AddObjectToObject(result, "serverInfo");
    cJSON_AddStringToObject(about, "name", "asterismc");
    cJSON_AddStringToObject(about, "version", server->version);
    return result;
}

static void answer_question(Server *server, Arena *arena, const cJSON *id, const char *method, const cJSON *parameters)
{
    size_t index = 0;
    while (index < COUNT_OF(ANSWERS) && !string_equal(ANSWERS[index].method, method))
        index++;
    const char *uri = json_text(json_member(parameters, "textDocument"), "uri");
    Request request = {view_of(&server->workspace, arena), document_at_uri(&server->workspace, uri), parameters, NULL};
    if (index == COUNT_OF(ANSWERS)) {
        refuse(id, UNKNOWN_METHOD, string_format(arena, "there is no method `%s`", method));
    } else if (request.document == NULL) {
        refuse(id, INVALID_PARAMETERS, string_format(arena, "the document `%s` is not open", uri));
    } else {
        cJSON *result = ANSWERS[index].answer(&request);
        if (request.refusal != NULL)
            refuse(id, REFUSED, request.refusal);
        else
            reply(id, "result", result);
    }
}

static void take_request(Server *server, Arena *arena, const cJSON *id, const char *method, const cJSON *parameters)
{
    bool is_greeting = string_equal(method, "initialize");
    if (server->stage == STAGE_NEW && is_greeting) {
        reply(id, "result", initialize(server, parameters));
    } else if (server->stage == STAGE_NEW) {
        refuse(id, NOT_INITIALIZED, "`initialize` comes first");
    } else if (server->stage == STAGE_SHUT_DOWN || is_greeting) {
        refuse(id, INVALID_REQUEST, is_greeting ? "`initialize` comes only once" : "only `exit` follows `shutdown`");
    } else if (string_equal(method, "shutdown")) {
        server->stage = STAGE_SHUT_DOWN;
        reply(id, "result", NULL);
    } else {
        answer_question(server, arena, id, method, parameters);
    }
}

/* `holder` has the new text. */
static void take_text(Server *server, Arena *arena, const cJSON *document, const cJSON *holder)
{
    if (cJSON_IsString(json_member(holder, "text")) &&
        !set_document(&server->workspace, arena, json_text(document, "uri"), json_text(holder, "text"),
                      json_count(document, "version"))) {
        server->is_leaving = true;
        server->trouble = "out of memory";
    }
}

static void take_notification(Server *server, Arena *arena, const char *method, const cJSON *parameters)
{
    const cJSON *document = json_member(parameters, "textDocument");
    const cJSON *changes = json_member(parameters, "contentChanges");
    if (string_equal(method, "exit")) {
        server->is_leaving = true;
        server->trouble = server->stage == STAGE_SHUT_DOWN ? NULL : "the editor sent `exit` without `shutdown`";
    }
    if (server->stage != STAGE_SERVING)
        return;
    if (string_equal(method, "textDocument/didOpen"))
        take_text(server, arena, document, document);
    else if (string_equal(method, "textDocument/didChange"))
        take_text(server, arena, document, cJSON_GetArrayItem(changes, cJSON_GetArraySize(changes) - 1));
    else if (string_equal(method, "textDocument/didClose"))
        close_document(&server->workspace, json_text(document, "uri"));
    else if (!string_equal(method, "textDocument/didSave") && !string_equal(method, "workspace/didChangeWatchedFiles"))
        return;
    server->has_changes = true;
}

static void take_message(Server *server, Inbox *inbox, Arena *arena)
{
    cJSON *message = NULL;
    const char *trouble = receive_message(inbox, arena, &message);
    const cJSON *id = json_member(message, "id");
    const char *method = json_text(message, "method");
    if (trouble != NULL) {
        server->is_leaving = true;
        server->trouble = server->stage == STAGE_SHUT_DOWN ? NULL : trouble;
    } else if (!cJSON_IsObject(message)) {
        refuse(NULL, message == NULL ? NOT_JSON : INVALID_REQUEST, "a message is one JSON object");
    } else if (id == NULL) {
        take_notification(server, arena, method, json_member(message, "params"));
    } else if (*method != '\0') {
        take_request(server, arena, id, method, json_member(message, "params"));
    }
    cJSON_Delete(message);
}

const char *serve_language(Strings folders, const char *library, const char *version)
{
    Server server = {.workspace = {.folders = folders, .library = library}, .version = version};
    Inbox *inbox = NEW(&server.lasting, Inbox);
    cJSON *shown = NULL;
    while (!server.is_leaving) {
        Arena arena = {0};
        /* Questions and further typing come before the problems, which the next key would make stale. */
        if (server.has_changes && server.stage == STAGE_SERVING && !has_message_waiting(inbox)) {
            shown = publish_problems(view_of(&server.workspace, &arena), shown);
            server.has_changes = false;
        } else {
            take_message(&server, inbox, &arena);
        }
        arena_free(&arena);
    }
    cJSON_Delete(shown);
    while (server.workspace.documents != NULL)
        close_document(&server.workspace, server.workspace.documents->uri);
    arena_free(&server.lasting);
    return server.trouble;
}
