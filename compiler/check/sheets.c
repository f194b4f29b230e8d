/* What a program can ask of a sheet or an image. If the asset is not a constant, the answer comes from a table. */
#include "check/checker.h"

static const struct {
    const char *name, *function;
    AssetKind kind;
    const Type *type;
} facts[FACT_COUNT] = {
    [FACT_SIZE] = {"size", "image_size", ASSET_IMAGE, &type_ivec2},
    [FACT_DURATION] = {"duration", "image_duration", ASSET_IMAGE, &type_int},
    [FACT_LOOPS] = {"loops", "image_loops", ASSET_IMAGE, &type_bool},
    [FACT_FIRST_IMAGE] = {NULL, "sheet_start", ASSET_SHEET, &type_int},
    [FACT_FRAME_COUNT] = {NULL, "sheet_length", ASSET_SHEET, &type_int},
};

static Expression *fact_of(Program *program, AssetFact fact, int32_t number)
{
    if (facts[fact].kind == ASSET_SHEET) {
        const Sheet *sheet = program->assets->sheets.items[number];
        return make_int(program, fact == FACT_FIRST_IMAGE ? sheet->first_image : sheet->frame_count);
    }
    const Image *image = &program->assets->images.items[number];
    if (fact == FACT_SIZE)
        return make_aggregate(program, &type_ivec2,
                              OPERANDS(make_int(program, image->size.x), make_int(program, image->size.y)));
    return fact == FACT_LOOPS ? make_bool(program, image->loops) : make_int(program, image->duration);
}

Expression *asset_fact(Checker *checker, AssetFact fact, Expression *asset)
{
    Program *program = checker->program;
    if (is_constant(asset))
        return fact_of(program, fact, asset->constant.integer);
    if (checker->asset_facts[fact] == NULL) {
        Function *function = function_new(program, FUNCTION_FN, facts[fact].function, NULL, facts[fact].type);
        PUSH(checker->arena, function->signature, (Member){.name = asset->type->name, .type = asset->type});
        PUSH(checker->arena, function->parameters, local_new(program, asset->type->name, asset->type));
        checker->asset_facts[fact] = function;
    }
    return make_call(program, checker->asset_facts[fact], OPERANDS(asset));
}

void finish_assets(Checker *checker)
{
    Program *program = checker->program;
    asset_value(checker, ASSET_IMAGE, 0);
    for (int fact = 0; fact < FACT_COUNT; fact++) {
        Function *function = checker->asset_facts[fact];
        if (function == NULL)
            continue;
        const Type *key = checker->asset_types[facts[fact].kind];
        Expressions items = {0};
        for (int32_t number = 0; number < key->length; number++)
            PUSH(checker->arena, items, fact_of(program, (AssetFact)fact, number));
        Expression *table =
            make_aggregate(program, array_type(checker->arena, facts[fact].type, key->length, key), items);
        add_statement(program, &function->body, STATEMENT_RETURN,
                      OPERANDS(make_element(program, table, make_local(program, function->parameters.items[0]))));
    }
}

static Expression *find_image(Checker *checker, const Expression *owner, Name name)
{
    Assets *assets = checker->program->assets;
    if (!is_constant(owner))
        return fail_hinting(checker, name.span, "keep the sequence in a field of type `image` instead",
                            "a sequence can be named only in a sheet that is a constant");
    Sheet *sheet = assets->sheets.items[owner->constant.integer];
    const int32_t *image = find_in_sheet(assets, sheet, name.text);
    if (image != NULL && *image != 0)
        return asset_value(checker, ASSET_IMAGE, *image);
    if (image != NULL)
        return fail_hinting(checker, name.span,
                            string_format(checker->arena, "choose one, as in `[\"%s 2\"]`", name.text),
                            "the sheet `%s` has several sequences called `%s`", sheet->name, name.text);
    report_error(checker->diagnostics, name.span, "the sheet `%s` has no sequence `%s`", sheet->name, name.text);
    hint_choices(checker, name.text, sheet->names);
    return error_value(checker);
}

Expression *check_asset_member(Checker *checker, Expression *owner, Name name)
{
    if (owner->type == checker->asset_types[ASSET_SHEET])
        return find_image(checker, owner, name);
    for (int fact = 0; fact < FACT_COUNT; fact++) {
        const char *known = facts[fact].name;
        if (owner->type != checker->asset_types[facts[fact].kind] || known == NULL)
            continue;
        if (string_equal(known, name.text))
            return asset_fact(checker, (AssetFact)fact, owner);
        offer_names(checker->diagnostics, name.text, (Strings){&known, 1, 1});
    }
    return fail_hinting(checker, name.span, "an `image` has `size`, `duration` and `loops`", "`%s` has no field `%s`",
                        owner->type->name, name.text);
}

Expression *check_sheet_index(Checker *checker, Expression *sheet, const SyntaxExpression *syntax)
{
    Program *program = checker->program;
    Block block = {0};
    sheet = add_temporary(program, &block, "sheet", sheet);
    Expression *index = check_expression(checker, syntax->as.index.index, NULL);
    if (index->type == &type_text && is_constant(index))
        return find_image(checker, sheet, (Name){.text = index->constant.text, .span = index->span});
    index = convert(checker, index, &type_int);
    if (is_error(index))
        return index;
    Expression *count = asset_fact(checker, FACT_FRAME_COUNT, clone_expression(program, sheet));
    if (is_constant(index) && is_constant(count) &&
        (uint32_t)index->constant.integer >= (uint32_t)count->constant.integer)
        return fail(checker, index->span, "the index %d is out of range: `%s` has 0 to %d", index->constant.integer,
                    source_text(checker, syntax->as.index.owner), count->constant.integer - 1);
    index = make_checked(program, OP_INDEX, &type_int, OPERANDS(index, count), site_of(checker, syntax));
    Expression *image = make_sum(program, asset_fact(checker, FACT_FIRST_IMAGE, sheet), index);
    return with_block(checker, block,
                      make_operation(program, OP_CAST, checker->asset_types[ASSET_IMAGE], OPERANDS(image)));
}
