/* What reading a save or a replay has to say, in words for a person. */
#ifndef ASTERISM_REPORT_H
#define ASTERISM_REPORT_H

#include "asterism_text.h"

#include <stdarg.h>

#define AST_REPORT_SIZE 4096
#define AST_REPORT_LINE_SIZE 800

typedef struct ast_report {
    char text[AST_REPORT_SIZE]; /* lines of UTF-8, with no line break after the last */
    int32_t count;              /* of the things said. Those that `text` has no room for are counted in its last line */
    int32_t listed, size;
} ast_report;

static inline void ast_report_clear(ast_report *report)
{
    report->text[0] = '\0';
    report->count = report->listed = report->size = 0;
}

/* A name may come from a file, and must not steer the terminal that shows it. */
AST_HELPER void ast_write_harmless(ast_writer *line, const char *chars)
{
    int32_t start = line->size;
    ast_write_chars(line, chars);
    for (int32_t at = start; at < line->size; at++) {
        unsigned char byte = (unsigned char)line->bytes[at];
        if (byte == 0xC2 && (unsigned char)line->bytes[at + 1] < 0xA0)
            line->bytes[at] = line->bytes[at + 1] = '?';
        else if (byte < ' ' || byte == 0x7F)
            line->bytes[at] = '?';
    }
}

AST_HELPER void ast_report_add(ast_report *report, const char *line, int32_t size)
{
    const int32_t last_line_size = 32;
    ast_writer end = ast_write_to(report->text + report->size, AST_REPORT_SIZE - 1 - report->size);
    bool fits = report->listed == report->count && size < end.capacity - last_line_size;
    ast_write_chars(&end, report->count++ > 0 ? "\n" : "");
    if (fits) {
        ast_write_chars(&end, line);
        report->size += end.size;
        report->listed++;
    } else {
        ast_write_chars(&end, "and ");
        ast_write_int(&end, report->count - report->listed);
        ast_write_chars(&end, " more");
    }
}

/* Adds a line. The format is ASCII, with %s for a `const char *` and %d for an `int64_t`. */
AST_HELPER void ast_report_say(ast_report *report, const char *format, ...)
{
    char bytes[AST_REPORT_LINE_SIZE + 1];
    ast_writer line = ast_write_to(bytes, AST_REPORT_LINE_SIZE);
    va_list arguments;
    va_start(arguments, format);
    for (; *format != '\0'; format++) {
        if (*format != '%')
            ast_write_ascii(&line, format, 1);
        else if (*++format == 's')
            ast_write_harmless(&line, va_arg(arguments, const char *));
        else
            ast_write_int(&line, va_arg(arguments, int64_t));
    }
    va_end(arguments);
    ast_report_add(report, bytes, line.size);
}

#endif
