/* Uses the whole API of shop.ast as a host would, and as a careless one would. */
#include "shop.h"

#include "expect.h"

typedef struct Host {
    int32_t tax_rate, calls;
    const char *greeting;
    shop_Size size;
    ast_entity choice;
} Host;

static shop_state game, other;
static shop_frame frame;
static shop_input input;
static Host host;

int32_t shop_tax(void *context, int32_t price)
{
    ((Host *)context)->calls++;
    return price * ((Host *)context)->tax_rate / 100;
}

const char *shop_greeting(void *context, const char *who, ast_vec2 at)
{
    EXPECT(same_text(who, "you") && at.y == 2);
    return ((Host *)context)->greeting;
}

shop_Order shop_suggest(void *context, const shop_Order *usual)
{
    shop_Order order = *usual;
    order.size = ((Host *)context)->size;
    return order;
}

ast_entity shop_choose(void *context)
{
    return ((Host *)context)->choice;
}

shop_int_1000 shop_inventory(void *context)
{
    shop_int_1000 stock;
    for (int32_t at = 0; at < 1000; at++)
        stock.at[at] = at + ((Host *)context)->tax_rate;
    return stock;
}

static void begin(void)
{
    memset(&game, 0xA5, sizeof game);
    memset(&input, 0, sizeof input);
    memset(&host, 0, sizeof host);
    host.tax_rate = 10;
    EXPECT(shop_init(&game, 1, &host) && shop_fault(&game) == NULL);
}

static ast_entity add(int32_t price, const char *name)
{
    ast_entity item = AST_NONE;
    EXPECT(shop_add(&game, price, name, ast_make_vec2(3, 4), &item, &host));
    return item;
}

static void reads_fields_and_vars(void)
{
    EXPECT(shop_opened_count(&game) == 1 && shop_never_count(&game) == 0 && shop_never(&game, 0) == NULL);
    ast_entity tea = add(50, "tea");
    int32_t row = shop_row_of(tea);
    EXPECT(shop_kind_of(tea) == shop_kind_Item && row == 1 && shop_Item_count(&game) == 2);
    EXPECT(shop_Item_price(&game, row) == 50 && shop_Item_at(&game, row).y == 4);
    EXPECT(same_text(shop_Item_name(&game, row), "tea") && same_text(shop_motto(&game), "open"));
    EXPECT(shop_Item_taxed(&game, row) == 55 && same_text(shop_Item_tag(&game, row), "tea: 50"));
    EXPECT(shop_Item_both(&game, row)->at[1] == -50);
    row = shop_shelf(&game);
    EXPECT(shop_Shelf_height(&game, row) == 2 && shop_Shelf_marks(&game, row)->at[1] == 5);
    EXPECT(same_text(shop_Shelf_sign(&game, row), "sale"));
}

static void reads_nothing_outside_a_table(void)
{
    EXPECT(shop_Item_price(&game, -1) == 0 && shop_Item_price(&game, INT32_MAX) == 0);
    EXPECT(shop_Item_order(&game, 1) == NULL && same_text(shop_Item_name(&game, 1), ""));
    EXPECT(shop_Item_taxed(&game, 1) == 0);
}

static void steps_with_input(void)
{
    input.clerk.serve = true;
    input.clerk.lean = -7;
    input.clerk.look = ast_make_vec2(5, 6);
    EXPECT(shop_step(&game, &input, &host) && shop_ticks(&game) == 1);
    EXPECT(shop_leaning(&game) == -1 && shop_looking(&game).x == 5 && shop_opened_count(&game) == 1);
    input.clerk.serve = false;
    EXPECT(shop_step(&game, &input, &host) && shop_opened_count(&game) == 0);
}

static void events_reach_the_host_and_the_rules(void)
{
    EXPECT(shop_sell(&game, add(50, "tea"), &host) && shop_sold_count(&game) == 1);
    const shop_sold_row *sale = shop_sold(&game, 0);
    EXPECT(sale->item == AST_NONE && sale->price == 50 && same_text(shop_text_chars(&sale->name), "tea"));
    EXPECT(shop_takings(&game) == 0 && shop_step(&game, &input, &host));
    EXPECT(shop_takings(&game) == 55 && shop_sold_count(&game) == 0 && host.calls == 1);
}

static void instances_have_their_own_exports(void)
{
    EXPECT(shop_front_ring(&game, &host) && shop_front_ring(&game, &host) && shop_back_ring(&game, &host));
    EXPECT(shop_front_rang_count(&game) == 2 && shop_front_rang(&game, 1)->times == 2);
    EXPECT(shop_back_rang_count(&game) == 1);
}

static void entities_follow_their_rows(void)
{
    ast_entity fresh = AST_NONE;
    EXPECT(shop_prefer(&game, add(50, "tea"), &host));
    EXPECT(shop_swap(&game, shop_entity(shop_kind_Item, shop_sample(&game)), 70, &fresh, &host));
    EXPECT(shop_sample(&game) == -1 && shop_Item_count(&game) == 2 && shop_Item_price(&game, shop_row_of(fresh)) == 70);
    EXPECT(shop_Item_price(&game, shop_row_of(shop_favourite(&game))) == 50);
    EXPECT(shop_prefer(&game, AST_NONE, &host) && shop_favourite(&game) == AST_NONE);
}

static void arguments_may_lie_in_the_state(void)
{
    static shop_int_1000 reversed;
    shop_Order order = *shop_last(&game);
    order.amounts.at[0] = 7;
    EXPECT(shop_replace(&game, &order, &order, &host) && order.amounts.at[0] == 0);
    EXPECT(shop_last(&game)->amounts.at[1] == 7 && shop_replace(&game, shop_last(&game), NULL, &host));
    EXPECT(shop_restock(&game, &host) && shop_reverse(&game, shop_stock(&game), &reversed, &host));
    EXPECT(reversed.at[0] == 1009 && reversed.at[999] == 10);
}

static void externs_give_values(void)
{
    shop_text words;
    shop_Size size = shop_Size_small;
    int32_t price = 0;
    host.greeting = "hello";
    host.size = shop_Size_large;
    host.choice = add(50, "tea");
    EXPECT(shop_greet(&game, "you", &words, &host) && same_text(shop_text_chars(&words), "hello"));
    EXPECT(shop_ask(&game, &size, &host) && size == shop_Size_large);
    EXPECT(shop_chosen_price(&game, &price, &host) && price == 50);
}

static void draws_without_changing_the_game(void)
{
    add(50, "tea");
    uint64_t hash = shop_hash(&game);
    memset(&frame, 0xA5, sizeof frame);
    EXPECT(shop_draw(&game, &frame, &host) && shop_hash(&game) == hash);
    EXPECT(frame.card.count == 2 && same_text(shop_text_chars(&frame.card.rows[1].words), "tea: 50"));
    EXPECT(frame.blink.count == 1 && frame.order_count == 3 && frame.order[2] == shop_channel_blink);
}

static void a_copy_goes_on_alike(void)
{
    EXPECT(shop_sell(&game, add(50, "tea"), &host));
    memset(&other, 0x5A, sizeof other);
    shop_copy(&other, &game);
    EXPECT(shop_sold_count(&other) == 1 && shop_hash(&other) == shop_hash(&game));
    EXPECT(shop_pay(&game, 20, &host) && shop_step(&game, &input, &host) && shop_hash(&other) != shop_hash(&game));
    EXPECT(shop_pay(&other, 20, &host) && shop_step(&other, &input, &host) && shop_hash(&other) == shop_hash(&game));
    EXPECT(shop_takings(&other) == 77);
}

/* Also starts afresh, for the next mistake. */
static void expect_fault(bool succeeded, const char *words)
{
    int32_t calls = host.calls;
    EXPECT(!succeeded && holds_text(shop_fault(&game), words));
    EXPECT(!shop_step(&game, &input, &host) && !shop_draw(&game, &frame, &host) && !shop_pay(&game, 1, &host));
    shop_copy(&other, &game);
    EXPECT(host.calls == calls && same_text(shop_fault(&other), shop_fault(&game)));
    begin();
}

static void bad_arguments_are_faults(void)
{
    char long_name[258] = "";
    memset(long_name, 'x', sizeof long_name - 1);
    expect_fault(shop_add(&game, 1, long_name, ast_make_vec2(0, 0), NULL, &host), "reaction add: name: ");
    expect_fault(shop_add(&game, 1, NULL, ast_make_vec2(0, 0), NULL, &host), "reaction add: name: ");
    add(1, long_name + 1);
    expect_fault(shop_sell(&game, AST_NONE, &host), "reaction sell: item: ");
    expect_fault(shop_sell(&game, shop_entity(shop_kind_Item, 1), &host), "reaction sell: item: ");
    expect_fault(shop_sell(&game, shop_entity(shop_kind_Shelf, 0), &host), "reaction sell: item: ");
    expect_fault(shop_prefer(&game, INT32_MAX, &host), "reaction prefer: item: ");
    expect_fault(shop_replace(&game, NULL, NULL, &host), "reaction replace: order: ");
    shop_Order order = *shop_last(&game);
    order.size = 2;
    expect_fault(shop_replace(&game, &order, NULL, &host), "reaction replace: order: ");
    order.size = shop_Size_small;
    order.note.size = 100000;
    expect_fault(shop_replace(&game, &order, NULL, &host), "reaction replace: order: ");
}

static void bad_results_are_faults(void)
{
    expect_fault(shop_greet(&game, "you", NULL, &host), "fn greeting");
    host.size = -1;
    expect_fault(shop_ask(&game, NULL, &host), "fn suggest");
    host.choice = AST_NONE;
    expect_fault(shop_chosen_price(&game, NULL, &host), "fn choose");
}

static void limits_hold_between_ticks(void)
{
    bool fits = true;
    for (int calls = 0; fits && calls < 100; calls++)
        fits = shop_pay(&game, 1, &host);
    expect_fault(fits, "capacity paid");
    for (fits = true; fits && shop_front_rang_count(&game) < 10000000;)
        fits = shop_front_ring(&game, &host);
    expect_fault(fits, "capacity rang");
    for (fits = true; fits && shop_Item_count(&game) < 100;)
        fits = shop_add(&game, 1, "", ast_make_vec2(0, 0), NULL, &host);
    expect_fault(fits, "capacity Item");
    EXPECT(shop_wish_for(&game, 1, &host));
    expect_fault(shop_step(&game, &input, &host), "rule grant");
}

int main(void)
{
    static void (*const cases[])(void) = {
        reads_fields_and_vars,
        reads_nothing_outside_a_table,
        steps_with_input,
        events_reach_the_host_and_the_rules,
        instances_have_their_own_exports,
        entities_follow_their_rows,
        arguments_may_lie_in_the_state,
        externs_give_values,
        draws_without_changing_the_game,
        a_copy_goes_on_alike,
        bad_arguments_are_faults,
        bad_results_are_faults,
        limits_hold_between_ticks,
    };
    for (size_t at = 0; at < sizeof cases / sizeof cases[0]; at++) {
        begin();
        cases[at]();
    }
    return 0;
}
