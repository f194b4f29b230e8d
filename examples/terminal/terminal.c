/* Pong in a terminal. W and S move, X stops, Space serves and Q quits. From a pipe, it reads one key a tick. */
#include "pong.h"

#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { COLUMNS = 80, LINES = 24, CONTROL_C = 3 };

static pong_state game;
static pong_frame frame;
static char screen[LINES][COLUMNS];

static int column_of(float x)
{
    return (int)(x * COLUMNS / frame.screen.rows[0].size.x);
}

static int line_of(float y)
{
    return (int)(y * LINES / frame.screen.rows[0].size.y);
}

static void put(int column, int line, char letter)
{
    if (column >= 0 && column < COLUMNS && line >= 0 && line < LINES)
        screen[line][column] = letter;
}

static void draw_rectangle(const pong_rectangle_row *box)
{
    for (int line = line_of(box->pos.y); line <= line_of(box->pos.y + box->size.y - 1); line++)
        for (int column = column_of(box->pos.x); column <= column_of(box->pos.x + box->size.x - 1); column++)
            put(column, line, box->layer < 0 ? ':' : '#');
}

static void draw_label(const pong_label_row *label)
{
    const char *text = pong_text_chars(&label->text);
    int length = (int)strlen(text);
    int start = column_of(label->pos.x) - (label->align == pong_Align_center ? length / 2 : 0);
    for (int at = 0; at < length; at++)
        put(start + at, line_of(label->pos.y), text[at]);
}

/* The fixed rectangles are only backdrops for text, and the circles under the ball are its trail. */
static void draw(void)
{
    memset(screen, ' ', sizeof screen);
    for (int32_t row = 0; row < frame.rectangle.count; row++)
        if (!frame.rectangle.rows[row].fixed)
            draw_rectangle(&frame.rectangle.rows[row]);
    for (int32_t row = 0; row < frame.circle.count; row++)
        if (frame.circle.rows[row].layer > 0)
            put(column_of(frame.circle.rows[row].center.x), line_of(frame.circle.rows[row].center.y), 'O');
    for (int32_t row = 0; row < frame.label.count; row++)
        if (frame.label.rows[row].fixed)
            draw_label(&frame.label.rows[row]);
    printf("\033[H");
    for (int line = 0; line < LINES; line++)
        printf("%.*s%s", COLUMNS, screen[line], line + 1 < LINES ? "\n" : "");
    (void)fflush(stdout);
}

/* A terminal does not tell when a key is let go, so the paddle moves until the next key. False ends the game. */
static bool read_key(pong_input *input, bool is_terminal)
{
    char key = 0;
    bool has_key = read(STDIN_FILENO, &key, 1) == 1;
    if (has_key) {
        input->player1.up = key == 'w';
        input->player1.down = key == 's';
    }
    input->player1.serve = key == ' ';
    return has_key ? key != 'q' && key != CONTROL_C : is_terminal;
}

static void play(bool is_terminal)
{
    pong_input input = {0};
    pong_init(&game, is_terminal ? (uint64_t)time(NULL) : 1);
    printf("\033[2J");
    while (read_key(&input, is_terminal) && pong_step(&game, &input) && pong_draw(&game, &frame)) {
        draw();
        if (is_terminal)
            nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
    }
    printf("\n");
}

int main(void)
{
    struct termios usual = {0};
    bool is_terminal = tcgetattr(STDIN_FILENO, &usual) == 0;
    struct termios raw = usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    raw.c_cc[VMIN] = raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    play(is_terminal);
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    if (pong_fault(&game) == NULL)
        return 0;
    (void)fprintf(stderr, "%s\n", pong_fault(&game));
    return 1;
}
