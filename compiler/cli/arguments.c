#include "cli/arguments.h"

#include "cli/flags.h"

#include <string.h>

typedef struct Reader {
    Arena *arena;
    Strings words;
    size_t next;
    Arguments *arguments;
} Reader;

/* The value that `word` carries for this flag, as in `-Idir` or `--prefix=p`, or NULL. */
static const char *attached_value(const Flag *flag, const char *word)
{
    if (flag->value == NULL || !string_starts_with(word, flag->name))
        return NULL;
    const char *rest = word + strlen(flag->name);
    if (flag->name[1] != '-')
        return *rest != '\0' ? rest : NULL;
    return *rest == '=' ? rest + 1 : NULL;
}

static const Flag *find_flag(const char *word, Command command)
{
    Flags flags = all_flags();
    for (const Flag *flag = flags.items; flag < flags.items + flags.count; flag++)
        if (flag_belongs_to(flag, command) && (string_equal(word, flag->name) || attached_value(flag, word) != NULL))
            return flag;
    return NULL;
}

static void pass_to_player(Reader *reader, const Flag *flag, const char *value)
{
    Arguments *arguments = reader->arguments;
    PUSH(reader->arena, arguments->player_words, flag->name);
    if (value != NULL)
        PUSH(reader->arena, arguments->player_words, value);
    if (flag->kind == FLAG_PLAYER_OUTPUT)
        PUSH(reader->arena, arguments->player_outputs, value);
}

static const char *read_flag(Reader *reader, const Flag *flag, const char *word)
{
    const char *value = attached_value(flag, word);
    if (flag->value != NULL && value == NULL && reader->next < reader->words.count)
        value = reader->words.items[reader->next++];
    if (flag->value != NULL && (value == NULL || *value == '\0'))
        return string_format(reader->arena, "`%s` needs a value: %s %s", flag->name, flag->name, flag->value);

    void *member = (char *)reader->arguments + flag->offset;
    if (flag->kind == FLAG_PLAYER || flag->kind == FLAG_PLAYER_OUTPUT)
        pass_to_player(reader, flag, value);
    if (flag->kind == FLAG_VALUE)
        *(const char **)member = value;
    else if (flag->kind == FLAG_LIST)
        PUSH(reader->arena, *(Strings *)member, value);
    else if (flag->offset != 0)
        *(bool *)member = true;
    return NULL;
}

static const char *refuse_flag(Arena *arena, const char *word)
{
    Strings owners = {0};
    for (Command command = COMMAND_RUN; command < COMMAND_COUNT; command++)
        if (find_flag(word, command) != NULL)
            PUSH(arena, owners, command_name(command));
    if (owners.count == 0)
        return string_format(arena, "there is no flag `%s`", word);
    return string_format(arena, "`%s` goes only after these commands: %s", word, string_join(arena, owners, ", "));
}

static void read_operand(Reader *reader, const char *word)
{
    Arguments *arguments = reader->arguments;
    bool is_host_file = string_ends_with(word, ".c") || string_ends_with(word, ".o") || string_ends_with(word, ".a");
    if (arguments->command == COMMAND_DUMP && arguments->pass == NULL)
        arguments->pass = word;
    else if (is_host_file && command_form(arguments->command)->takes_host_files)
        /* The C compiler would take `-x.c` or `@x.c` for something other than a file. */
        PUSH(reader->arena, arguments->host_files,
             strchr("-@", word[0]) != NULL ? string_format(reader->arena, "./%s", word) : word);
    else if (arguments->command == COMMAND_RUN && arguments->player_words.count > 0 && arguments->files.count > 0)
        PUSH(reader->arena, arguments->player_words, word);
    else
        PUSH(reader->arena, arguments->files, word);
}

static void read_rest(Reader *reader)
{
    while (reader->next < reader->words.count) {
        const char *word = reader->words.items[reader->next++];
        if (reader->arguments->command == COMMAND_RUN && reader->arguments->files.count > 0)
            PUSH(reader->arena, reader->arguments->player_words, word);
        else
            read_operand(reader, word);
    }
}

static const char *read_word(Reader *reader)
{
    Arguments *arguments = reader->arguments;
    const char *word = reader->words.items[reader->next++];
    const Flag *flag = find_flag(string_equal(word, "-h") ? "--help" : word, arguments->command);
    if (flag != NULL)
        return read_flag(reader, flag, word);
    if (string_equal(word, "--"))
        read_rest(reader);
    else if (word[0] != '-' || (word[1] == '\0' && arguments->command == COMMAND_FMT))
        read_operand(reader, word);
    else if (arguments->command == COMMAND_RUN && word[1] == '-')
        PUSH(reader->arena, arguments->player_words, word);
    else
        return refuse_flag(reader->arena, word);
    return NULL;
}

static const char *read_command(Reader *reader)
{
    if (reader->words.count > 0 && string_equal(reader->words.items[0], "help")) {
        reader->arguments->help = true;
        reader->next++;
    }
    if (reader->next == reader->words.count || reader->words.items[reader->next][0] == '-')
        return NULL;
    const char *word = reader->words.items[reader->next++];
    for (Command command = COMMAND_RUN; command < COMMAND_COUNT; command++) {
        if (string_equal(word, command_name(command))) {
            reader->arguments->command = command;
            return NULL;
        }
    }
    if (string_ends_with(word, ".ast"))
        return string_format(reader->arena, "a command comes first, as in `asterismc run %s`", word);
    return string_format(reader->arena, "there is no command `%s`", word);
}

static bool is_c_name(const char *text)
{
    return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") == strlen(text) &&
           strspn(text, "0123456789") == 0;
}

static const char *check_pass(Arena *arena, const char *pass, Strings known)
{
    if (strings_contain(known, pass))
        return NULL;
    return string_format(arena, "there is no pass `%s`; choose from %s", pass, string_join(arena, known, ", "));
}

static const char *check_values(Arena *arena, const Arguments *arguments)
{
    EACH (const char *, define, arguments->compile.defines)
        if (strchr(define, '=') == NULL || define[0] == '=')
            return string_format(arena, "`-D %s` is not of the form NAME=VALUE", define);
    EACH (const char *, pass, arguments->compile.disabled_passes) {
        const char *mistake = check_pass(arena, pass, compile_planner_pass_names(arena));
        if (mistake != NULL)
            return mistake;
    }
    if (arguments->compile.prefix != NULL && !is_c_name(arguments->compile.prefix))
        return string_format(arena, "the prefix `%s` is not a C name", arguments->compile.prefix);
    if (arguments->web && (arguments->headless || arguments->native))
        return "`--web` makes a page for any browser, so it cannot go with `--headless` or `--native`";
    if (arguments->watch && arguments->headless)
        return "`--watch` shows changes in the window, so it cannot go with `--headless`";
    if (arguments->title != NULL && !arguments->web)
        return "`--title` needs `--web`";
    if (arguments->depfile_target != NULL && arguments->depfile == NULL)
        return "`--depfile-target` needs `--depfile`";
    return arguments->pass != NULL ? check_pass(arena, arguments->pass, compile_pass_names(arena)) : NULL;
}

static const char *check_operands(Arena *arena, const Arguments *arguments)
{
    const CommandForm *form = command_form(arguments->command);
    if (arguments->command == COMMAND_NONE)
        return "a command is missing";
    bool takes_folder = arguments->command == COMMAND_NEW;
    if (form->operands[0] == '\0')
        return arguments->files.count > 0 ? string_format(arena, "`%s` takes no file", form->name) : NULL;
    if (arguments->files.count == 0)
        return string_format(arena, "a %s is missing: asterismc %s %s", takes_folder ? "folder" : "file", form->name,
                             form->operands);
    if (arguments->files.count > 1 && !form->takes_many_files)
        return string_format(arena, "`%s` takes one %s, and got both `%s` and `%s`", form->name,
                             takes_folder ? "folder" : "game", arguments->files.items[0], arguments->files.items[1]);
    return check_values(arena, arguments);
}

const char *arguments_parse(Arena *arena, Strings words, Arguments *arguments)
{
    *arguments = (Arguments){0};
    Reader reader = {.arena = arena, .words = words, .arguments = arguments};
    const char *mistake = read_command(&reader);
    while (mistake == NULL && reader.next < words.count)
        mistake = read_word(&reader);
    if (mistake != NULL || arguments->help || arguments->version || arguments->print_include_folder ||
        arguments->print_library_folder)
        return mistake;
    return check_operands(arena, arguments);
}
