/* ui.h, on Dear ImGui 1.86. Debian's library has no backend for SDL's renderer, and its backend for SDL's input loses
 * presses that are shorter than a frame, so both are here. */
#include "ui.h"

#include <imgui.h>
#include <imgui_freetype.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace
{

constexpr float FONT_SIZE = 16;

using Face = std::pair<std::string, int>;

struct Backend {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *letters;
    SDL_Cursor *cursors[ImGuiMouseCursor_COUNT];
    std::set<unsigned> characters; /* beyond ASCII, that have been asked for */
    std::map<Face, ImVector<ImWchar>> faces;
    bool lacks_letters, has_moved, has_pressed;
    float density;
    ImFont *monospaced;
    Uint64 then;
    std::string typed, clipboard;
    std::vector<std::string> astral; /* the characters that have stand-ins */
} backend;

ImVec4 color_of(uint32_t color)
{
    return ImGui::ColorConvertU32ToFloat4(SDL_Swap32(color));
}

/* Every text passes through here, so that the next frame has its letters. */
const char *shown(const char *text)
{
    for (const char *at = text; *at != '\0';) {
        unsigned character = 0;
        at += ImTextCharFromUtf8(&character, at, nullptr);
        if (character > 127 && backend.characters.insert(character).second)
            backend.lacks_letters = true;
    }
    return text;
}

/* ImGui edits in 16 bits, and would turn an emoji into U+FFFD. So each character beyond that range is edited as one of
 * the 32 noncharacters from U+FDD0. */
constexpr size_t STAND_INS = 32;

std::string stand_in(size_t number)
{
    return {'\xEF', '\xB7', char(0x90 + number)};
}

/* False if there are too many different ones. */
bool narrow(std::string &text)
{
    for (size_t at = 0; at < text.size(); at++) {
        if (static_cast<unsigned char>(text[at]) < 0xF0)
            continue;
        auto &known = backend.astral;
        size_t number = size_t(std::find(known.begin(), known.end(), text.substr(at, 4)) - known.begin());
        if (number == STAND_INS)
            return false;
        if (number == known.size())
            known.push_back(text.substr(at, 4));
        text.replace(at, 4, stand_in(number));
    }
    return true;
}

std::string widened(std::string text)
{
    for (size_t number = 0; number < backend.astral.size(); number++)
        for (size_t at; (at = text.find(stand_in(number))) != std::string::npos;)
            text.replace(at, 3, backend.astral[number]);
    return text;
}

bool find_face(unsigned character, bool is_monospaced, Face &face)
{
    char *path = ast_find_font(character, is_monospaced, &face.second);
    face.first = path != nullptr ? path : "";
    free(path);
    return !face.first.empty();
}

ImFont *add_face(const Face &face, const ImWchar *ranges, bool is_merged)
{
    ImFontConfig config;
    config.FontNo = face.second;
    config.MergeMode = is_merged;
    config.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    return ImGui::GetIO().Fonts->AddFontFromFileTTF(face.first.c_str(), FONT_SIZE * backend.density, &config, ranges);
}

ImFont *add_font(bool is_monospaced)
{
    Face face;
    ImFont *font =
        find_face('a', is_monospaced, face) ? add_face(face, nullptr, false) : ImGui::GetIO().Fonts->AddFontDefault();
    for (const auto &other : backend.faces)
        add_face(other.first, other.second.Data, true);
    return font;
}

void build_letters()
{
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    std::map<Face, ImFontGlyphRangesBuilder> wanted;
    for (unsigned character : backend.characters) {
        Face face;
        if (find_face(character, false, face))
            wanted[face].AddChar(static_cast<ImWchar>(character));
    }
    backend.faces.clear();
    for (auto &face : wanted)
        face.second.BuildRanges(&backend.faces[face.first]);
    add_font(false);
    backend.monospaced = add_font(true);
    unsigned char *pixels = nullptr;
    int width = 0, height = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    if (backend.letters != nullptr)
        SDL_DestroyTexture(backend.letters);
    backend.letters =
        SDL_CreateTexture(backend.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(backend.letters, nullptr, pixels, 4 * width);
    SDL_SetTextureBlendMode(backend.letters, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(backend.letters, SDL_ScaleModeLinear);
    io.Fonts->SetTexID(backend.letters);
    io.FontGlobalScale = 1 / backend.density;
    backend.lacks_letters = false;
}

void set_style()
{
    static const std::pair<ImGuiCol, uint32_t> colors[] = {
        {ImGuiCol_Text, AST_INK},
        {ImGuiCol_TextDisabled, AST_FAINT},
        {ImGuiCol_WindowBg, 0x0F1016FF},
        {ImGuiCol_PopupBg, 0x252836FF},
        {ImGuiCol_Border, 0x444A63FF},
        {ImGuiCol_FrameBg, 0x2D3143FF},
        {ImGuiCol_FrameBgHovered, 0x3A4058FF},
        {ImGuiCol_FrameBgActive, 0x434A68FF},
        {ImGuiCol_Button, 0x363C54FF},
        {ImGuiCol_ButtonHovered, 0x4A5378FF},
        {ImGuiCol_Header, 0x3B4A7AFF},
        {ImGuiCol_HeaderHovered, 0x333A55FF},
        {ImGuiCol_TableHeaderBg, 0x262A3AFF},
        {ImGuiCol_TableRowBgAlt, 0xFFFFFF07},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_SliderGrab, 0x4C5F9EFF},
    };
    ImGuiStyle &style = ImGui::GetStyle();
    for (const auto &color : colors)
        style.Colors[color.first] = color_of(color.second);
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.FramePadding = {6, 4};
    style.ItemSpacing = {6, 5};
    style.IndentSpacing = 14;
    style.WindowBorderSize = 0;
    style.CellPadding = {6, 2};
}

int key_of(SDL_Keycode key)
{
    return SDL_GetScancodeFromKey(key);
}

void map_keys()
{
    static const std::pair<ImGuiKey, SDL_Keycode> keys[] = {
        {ImGuiKey_Tab, SDLK_TAB},
        {ImGuiKey_LeftArrow, SDLK_LEFT},
        {ImGuiKey_RightArrow, SDLK_RIGHT},
        {ImGuiKey_UpArrow, SDLK_UP},
        {ImGuiKey_DownArrow, SDLK_DOWN},
        {ImGuiKey_PageUp, SDLK_PAGEUP},
        {ImGuiKey_PageDown, SDLK_PAGEDOWN},
        {ImGuiKey_Home, SDLK_HOME},
        {ImGuiKey_End, SDLK_END},
        {ImGuiKey_Insert, SDLK_INSERT},
        {ImGuiKey_Delete, SDLK_DELETE},
        {ImGuiKey_Backspace, SDLK_BACKSPACE},
        {ImGuiKey_Space, SDLK_SPACE},
        {ImGuiKey_Enter, SDLK_RETURN},
        {ImGuiKey_Escape, SDLK_ESCAPE},
        {ImGuiKey_KeyPadEnter, SDLK_KP_ENTER},
        {ImGuiKey_A, SDLK_a},
        {ImGuiKey_C, SDLK_c},
        {ImGuiKey_V, SDLK_v},
        {ImGuiKey_X, SDLK_x},
        {ImGuiKey_Y, SDLK_y},
        {ImGuiKey_Z, SDLK_z},
    };
    /* A layout with no Latin letters has them where a US keyboard does. */
    for (const auto &key : keys)
        ImGui::GetIO().KeyMap[key.first] =
            key_of(key.second) != SDL_SCANCODE_UNKNOWN ? key_of(key.second) : SDL_SCANCODE_A + (key.second - SDLK_a);
}

void render(const ImDrawList &list)
{
    for (const ImDrawCmd &command : list.CmdBuffer) {
        const ImVec4 &clip = command.ClipRect;
        SDL_Rect area = {int(clip.x), int(clip.y), int(clip.z - clip.x), int(clip.w - clip.y)};
        if (area.w <= 0 || area.h <= 0 || command.ElemCount == 0)
            continue;
        const ImDrawVert *first = list.VtxBuffer.Data + command.VtxOffset;
        SDL_RenderSetClipRect(backend.renderer, &area);
        SDL_RenderGeometryRaw(backend.renderer, static_cast<SDL_Texture *>(command.GetTexID()), &first->pos.x,
                              sizeof *first, reinterpret_cast<const SDL_Color *>(&first->col), sizeof *first,
                              &first->uv.x, sizeof *first, list.VtxBuffer.Size - int(command.VtxOffset),
                              list.IdxBuffer.Data + command.IdxOffset, int(command.ElemCount), sizeof(ImDrawIdx));
    }
}

bool is_press(const SDL_Event *event)
{
    return event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP || event->type == SDL_KEYDOWN ||
           event->type == SDL_KEYUP;
}

/* A widget with no label of its own, and then a user's text over it, in which "##" means nothing. */
void overlay(ImVec2 at, uint32_t color, const char *text)
{
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(color_of(color)), shown(text));
}

void show_tooltip(const char *text)
{
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(30 * FONT_SIZE);
    ImGui::TextUnformatted(shown(text));
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

} // namespace

void ast_ui_open(SDL_Window *window, SDL_Renderer *renderer)
{
    backend.window = window;
    backend.renderer = renderer;
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.Fonts->FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    io.SetClipboardTextFn = [](void *, const char *text) { SDL_SetClipboardText(widened(text).c_str()); };
    io.GetClipboardTextFn = [](void *) {
        char *text = SDL_GetClipboardText();
        backend.clipboard = text;
        SDL_free(text);
        return narrow(backend.clipboard) ? backend.clipboard.c_str() : "";
    };
    backend.cursors[ImGuiMouseCursor_TextInput] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_IBEAM);
    backend.cursors[ImGuiMouseCursor_ResizeAll] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_SIZEALL);
    backend.cursors[ImGuiMouseCursor_ResizeNS] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_SIZENS);
    backend.cursors[ImGuiMouseCursor_ResizeEW] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_SIZEWE);
    backend.cursors[ImGuiMouseCursor_Hand] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND);
    map_keys();
    set_style();
    shown("●○ƒ…×−→");
}

void ast_ui_close(void)
{
    ImGui::DestroyContext();
}

void ast_ui_reset_textures(void)
{
    backend.lacks_letters = true;
}

bool ast_ui_can_take(const SDL_Event *event)
{
    if (is_press(event))
        return !backend.has_pressed && !backend.has_moved;
    return event->type != SDL_MOUSEMOTION || !backend.has_pressed;
}

void ast_ui_take(const SDL_Event *event)
{
    ImGuiIO &io = ImGui::GetIO();
    backend.has_pressed |= is_press(event);
    if (event->type == SDL_MOUSEMOTION) {
        io.MousePos = {float(event->motion.x), float(event->motion.y)};
        backend.has_moved = true;
    } else if (event->type == SDL_MOUSEWHEEL) {
        io.MouseWheel += event->wheel.preciseY;
        io.MouseWheelH -= event->wheel.preciseX;
    } else if (event->type == SDL_TEXTINPUT) {
        if (std::string text = shown(event->text.text); narrow(text))
            io.AddInputCharactersUTF8(text.c_str());
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        io.KeysDown[event->key.keysym.scancode] = event->type == SDL_KEYDOWN;
        io.KeyCtrl = (event->key.keysym.mod & KMOD_CTRL) != 0;
        io.KeyShift = (event->key.keysym.mod & KMOD_SHIFT) != 0;
        io.KeyAlt = (event->key.keysym.mod & KMOD_ALT) != 0;
    } else if (is_press(event) && event->button.button <= SDL_BUTTON_RIGHT) {
        static const int buttons[] = {ImGuiMouseButton_Left, ImGuiMouseButton_Middle, ImGuiMouseButton_Right};
        io.MousePos = {float(event->button.x), float(event->button.y)};
        io.MouseDown[buttons[event->button.button - SDL_BUTTON_LEFT]] = event->type == SDL_MOUSEBUTTONDOWN;
    } else if (event->type == SDL_KEYMAPCHANGED) {
        map_keys();
    }
}

ast_box ast_ui_frame_begin(void)
{
    ImGuiIO &io = ImGui::GetIO();
    int width = 1, height = 1, pixels = 1;
    SDL_GetWindowSize(backend.window, &width, &height);
    SDL_GetRendererOutputSize(backend.renderer, &pixels, nullptr);
    float density = std::fmax(1.0F, float(pixels) / float(width));
    if (backend.lacks_letters || density != backend.density) {
        backend.density = density;
        build_letters();
    }
    /* Capped, so that a slow frame does not make a tapped key repeat. */
    io.DeltaTime = ImClamp(float(SDL_GetTicks64() - backend.then) / 1000, 0.001F, 0.1F);
    backend.then = SDL_GetTicks64();
    backend.has_moved = backend.has_pressed = false;
    io.DisplaySize = {float(width), float(height)};
    if (!ast_ui_is_busy())
        backend.astral.clear();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("editor", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    return {0, 0, float(width), float(height)};
}

void ast_ui_frame_end(bool is_game_playing)
{
    ImGui::End();
    ImGui::Render();
    static ImGuiMouseCursor last = ImGuiMouseCursor_Arrow;
    if (ImGuiMouseCursor cursor = ImMax(ImGui::GetMouseCursor(), 0); cursor != last)
        SDL_SetCursor(backend.cursors[last = cursor] != nullptr ? backend.cursors[cursor] : SDL_GetDefaultCursor());
    bool listens = !is_game_playing || ast_ui_is_typing();
    if (listens != (SDL_IsTextInputActive() == SDL_TRUE))
        listens ? SDL_StartTextInput() : SDL_StopTextInput();
    SDL_SetRenderDrawColor(backend.renderer, 0x0F, 0x10, 0x16, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(backend.renderer);
    SDL_RenderSetScale(backend.renderer, backend.density, backend.density);
    const ImDrawData *data = ImGui::GetDrawData();
    for (int at = 0; at < data->CmdListsCount; at++)
        render(*data->CmdLists[at]);
    SDL_RenderSetClipRect(backend.renderer, nullptr);
    SDL_RenderSetScale(backend.renderer, 1, 1);
    SDL_RenderPresent(backend.renderer);
}

bool ast_ui_is_typing(void)
{
    const ImGuiContext &context = *ImGui::GetCurrentContext();
    return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID &&
           context.WantTextInputNextFrame == 1;
}

bool ast_ui_is_busy(void)
{
    return ImGui::IsAnyItemActive();
}

bool ast_ui_is_active(void)
{
    return ImGui::IsItemActive();
}

void ast_ui_pane_begin(const char *label, ast_box box)
{
    ImGui::SetCursorScreenPos({box.left, box.top});
    ImGui::PushStyleColor(ImGuiCol_ChildBg, color_of(0x1B1D28FF));
    ImGui::BeginChild(label, {std::fmax(box.right - box.left, 1.0F), std::fmax(box.bottom - box.top, 1.0F)}, false,
                      ImGuiWindowFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleColor();
}

void ast_ui_part_begin(const char *label, float width, bool scrolls_across)
{
    ImGui::BeginChild(label, {width, 0}, false, scrolls_across ? ImGuiWindowFlags_HorizontalScrollbar : 0);
}

void ast_ui_pane_end(void)
{
    ImGui::EndChild();
}

ast_box ast_ui_room(void)
{
    ImVec2 at = ImGui::GetCursorScreenPos(), size = ImGui::GetContentRegionAvail();
    return {at.x, at.y, at.x + size.x, at.y + size.y};
}

void ast_ui_same_line(void)
{
    ImGui::SameLine();
}

void ast_ui_same_line_at(float left)
{
    ImGui::SameLine(left - ImGui::GetWindowPos().x);
}

void ast_ui_flow(float width)
{
    if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width <= ast_ui_room().right)
        ImGui::SameLine();
}

void ast_ui_separator(void)
{
    ImGui::Separator();
}

void ast_ui_width(float width)
{
    ImGui::SetNextItemWidth(width);
}

void ast_ui_id_begin(int32_t id)
{
    ImGui::PushID(id);
}

void ast_ui_id_end(void)
{
    ImGui::PopID();
}

void ast_ui_enabled_begin(bool is_enabled)
{
    ImGui::BeginDisabled(!is_enabled);
}

void ast_ui_enabled_end(void)
{
    ImGui::EndDisabled();
}

void ast_ui_lines(int32_t count, int32_t reveal, void (*draw)(void *context, int32_t line), void *context)
{
    ImGuiListClipper clipper;
    float height = ImGui::GetTextLineHeightWithSpacing();
    for (clipper.Begin(count); clipper.Step();) {
        height = clipper.ItemsHeight > 0 ? clipper.ItemsHeight : height;
        for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; line++) {
            ImGui::PushID(line);
            draw(context, line);
            ImGui::PopID();
        }
    }
    float top = height * float(reveal), room = ImGui::GetWindowHeight() - 2 * height;
    if (reveal >= 0 && (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + room))
        ImGui::SetScrollY(top - room / 2);
}

void ast_ui_text(uint32_t color, const char *text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(color));
    ImGui::TextUnformatted(shown(text));
    ImGui::PopStyleColor();
}

void ast_ui_caption(uint32_t color, const char *text)
{
    ImGui::AlignTextToFramePadding();
    ast_ui_text(color, text);
}

void ast_ui_paragraph(uint32_t color, const char *text)
{
    ImGui::PushTextWrapPos(0);
    ast_ui_text(color, text);
    ImGui::PopTextWrapPos();
}

void ast_ui_code(uint32_t color, const char *text)
{
    ImGui::PushFont(backend.monospaced);
    ast_ui_paragraph(color, text);
    ImGui::PopFont();
}

void ast_ui_tooltip(const char *text)
{
    if (*text != '\0' && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyMouseDown())
        show_tooltip(text);
}

bool ast_ui_button(const char *label, float width)
{
    return ImGui::Button(shown(label), {width, 0});
}

bool ast_ui_link(uint32_t color, const char *text)
{
    ast_ui_text(color, text);
    return ast_ui_is_clicked();
}

bool ast_ui_is_clicked(void)
{
    if (ImGui::IsItemHovered())
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    return ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
           !ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left);
}

bool ast_ui_toggle(const char *label, bool is_on, uint32_t color)
{
    ImGui::PushStyleColor(ImGuiCol_Button, color_of(is_on ? color : 0x262A3AFF));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, color_of(is_on ? color : 0x3A4058FF));
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(is_on ? 0x14151CFF : AST_INK));
    bool is_used = ImGui::Button(shown(label));
    ImGui::PopStyleColor(3);
    return is_used;
}

bool ast_ui_checkbox(const char *label, bool *value)
{
    return ImGui::Checkbox(label, value);
}

bool ast_ui_item(uint32_t color, const char *text, bool is_selected)
{
    ImVec2 at = ImGui::GetCursorScreenPos();
    at.y += ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset;
    bool is_used = ImGui::Selectable("##item", is_selected,
                                     ImGuiSelectableFlags_SpanAllColumns | int(ImGuiSelectableFlags_SpanAvailWidth),
                                     {ImGui::CalcTextSize(text).x, 0});
    overlay(at, color, text);
    return is_used;
}

bool ast_ui_slider(const char *label, int64_t *value, int64_t low, int64_t high)
{
    return ImGui::SliderScalar(label, ImGuiDataType_S64, value, &low, &high, "tick %lld", ImGuiSliderFlags_AlwaysClamp);
}

bool ast_ui_ints(int32_t *values, int count)
{
    return ImGui::DragScalarN("##value", ImGuiDataType_S32, values, count, 0.2F);
}

bool ast_ui_floats(float *values, int count)
{
    float before[4] = {}, largest = 0;
    for (int at = 0; at < count; at++)
        largest = std::fmax(largest, std::fabs(before[at] = values[at]));
    float speed = largest >= 20 ? 1 : largest >= 2 ? 0.1F : 0.01F;
    bool is_used = ImGui::DragScalarN("##value", ImGuiDataType_Float, values, count, speed, nullptr, nullptr, "%.7g");
    for (int at = 0; at < count; at++)
        if (values[at] != before[at] && ImGui::IsAnyMouseDown())
            values[at] = float(std::round(double(values[at]) * 100) / 100);
    return is_used;
}

bool ast_ui_color(uint32_t *color)
{
    ImVec4 parts = color_of(*color);
    bool is_used = ImGui::ColorEdit4("##value", &parts.x,
                                     ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar |
                                         ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoOptions);
    *color = SDL_Swap32(ImGui::ColorConvertFloat4ToU32(parts));
    return is_used;
}

const char *ast_ui_text_field(const char *text)
{
    std::string copy = shown(text);
    ImGuiInputTextFlags flags = narrow(copy) ? 0 : ImGuiInputTextFlags_ReadOnly;
    float lines = 0;
    for (const char *at = text; (at = strchr(at, '\n')) != nullptr; at++)
        lines++;
    bool is_tall = strchr(text, '\n') != nullptr;
    if (is_tall)
        ImGui::PushFont(backend.monospaced);
    bool has_changed = is_tall
                           ? ImGui::InputTextMultiline("##value", &copy, {0, ImMin(lines + 2, 9.0F) * FONT_SIZE}, flags)
                           : ImGui::InputText("##value", &copy, flags);
    if (is_tall)
        ImGui::PopFont();
    if (has_changed)
        backend.typed = widened(shown(copy.c_str()));
    bool is_cancelled = ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
    bool is_done = ImGui::IsItemDeactivatedAfterEdit() && !is_cancelled;
    /* The field does not wrap, so a long text is also shown whole beneath it. */
    if ((ImGui::IsItemActive() || (ImGui::IsItemHovered() && !ast_ui_is_busy())) &&
        ImGui::CalcTextSize(copy.c_str()).x > ImGui::GetItemRectSize().x) {
        ImGui::SetNextWindowPos(ImGui::GetItemRectMax(), ImGuiCond_Always, {1, 0});
        show_tooltip(copy.c_str());
    }
    return is_done ? backend.typed.c_str() : nullptr;
}

bool ast_ui_line(const char *label, const char *hint, char *text, size_t size, bool takes_focus)
{
    if (takes_focus)
        ImGui::SetKeyboardFocusHere();
    std::string copy = shown(text);
    ImGuiInputTextFlags flags = narrow(copy) ? ImGuiInputTextFlags_AutoSelectAll : ImGuiInputTextFlags_ReadOnly;
    if (ImGui::InputTextWithHint(label, hint, &copy, flags))
        SDL_utf8strlcpy(text, widened(copy).c_str(), size);
    return ImGui::IsItemDeactivated() && (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter)) ||
                                          ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_KeyPadEnter)));
}

bool ast_ui_combo_begin(const char *text)
{
    return ImGui::BeginCombo("##value", shown(text), ImGuiComboFlags_HeightLarge);
}

void ast_ui_combo_end(void)
{
    ImGui::EndCombo();
}

bool ast_ui_fold(const char *text)
{
    return ImGui::TreeNodeEx("fold", ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_FramePadding, "%s",
                             shown(text));
}

void ast_ui_popup_open(const char *label)
{
    ImGui::OpenPopup(label);
}

bool ast_ui_popup_begin(const char *label)
{
    if (ImGui::IsPopupOpen(label))
        ImGui::SetNextWindowSize({26 * FONT_SIZE, 0});
    return ImGui::BeginPopup(label);
}

bool ast_ui_is_new(void)
{
    return ImGui::IsWindowAppearing();
}

void ast_ui_popup_end(bool closes)
{
    if (closes || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape)))
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

bool ast_ui_table_begin(const char *label, const char *const *headings, int count)
{
    if (!ImGui::BeginTable(label, count,
                           ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                               ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_PadOuterX |
                               ImGuiTableFlags_SizingFixedFit))
        return false;
    ImGui::TableSetupScrollFreeze(1, 1);
    for (int at = 0; at < count; at++)
        ImGui::TableSetupColumn(shown(headings[at]));
    ImGui::TableHeadersRow();
    return true;
}

bool ast_ui_form_begin(const char *label)
{
    if (!ImGui::BeginTable(label, 2))
        return false;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 3);
    return true;
}

bool ast_ui_cell(void)
{
    bool is_seen = ImGui::TableNextColumn();
    /* A column only ever widens, or it would shake as its values change. */
    if (const ImGuiTable *table = ImGui::GetCurrentTable(); (table->Flags & ImGuiTableFlags_ScrollX) != 0) {
        float &reach = ImGui::GetCurrentWindow()->DC.CursorMaxPos.x;
        const ImGuiTableColumn &column = table->Columns[table->CurrentColumn];
        reach = ImMax(reach, column.WorkMinX + column.WidthGiven);
    }
    return is_seen;
}

void ast_ui_table_end(void)
{
    ImGui::EndTable();
}

ast_touch ast_ui_area(const char *label, float width, float height)
{
    ImGui::InvisibleButton(label, {std::fmax(width, 1.0F), std::fmax(height, 1.0F)});
    ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax(), mouse = ImGui::GetMousePos();
    return {{low.x, low.y, high.x, high.y},
            mouse.x,
            mouse.y,
            ImGui::IsItemHovered(),
            ImGui::IsItemActivated(),
            ImGui::IsItemActive(),
            ImGui::IsItemClicked(ImGuiMouseButton_Right)};
}

ast_touch ast_ui_area_at(const char *label, ast_box box)
{
    ImGui::SetCursorScreenPos({box.left, box.top});
    return ast_ui_area(label, box.right - box.left, box.bottom - box.top);
}

void ast_ui_cursor(ast_mouse_shape cursor)
{
    static const ImGuiMouseCursor cursors[] = {ImGuiMouseCursor_Arrow, ImGuiMouseCursor_ResizeAll,
                                               ImGuiMouseCursor_ResizeEW, ImGuiMouseCursor_ResizeNS};
    ImGui::SetMouseCursor(cursors[cursor]);
}

ast_box ast_ui_visible(void)
{
    ImVec2 low = ImGui::GetWindowDrawList()->GetClipRectMin(), high = ImGui::GetWindowDrawList()->GetClipRectMax();
    return {low.x, low.y, high.x, high.y};
}

void ast_ui_fill(ast_box box, uint32_t color)
{
    ImGui::GetWindowDrawList()->AddRectFilled({box.left, box.top}, {box.right, box.bottom}, SDL_Swap32(color));
}

void ast_ui_border(ast_box box, uint32_t color)
{
    ImGui::GetWindowDrawList()->AddRect({box.left, box.top}, {box.right, box.bottom}, SDL_Swap32(color), 0, 0, 2);
}

void ast_ui_image(ast_box box, SDL_Texture *texture, ast_box part)
{
    ImGui::GetWindowDrawList()->AddImage(texture, {box.left, box.top}, {box.right, box.bottom}, {part.left, part.top},
                                         {part.right, part.bottom});
}

void ast_ui_stamp(ast_box box, uint32_t color, const char *text)
{
    float height = std::fmin(FONT_SIZE, box.bottom - box.top);
    ImVec2 size = ImGui::GetFont()->CalcTextSizeA(height, FLT_MAX, 0, shown(text));
    ImVec2 at = {std::floor((box.left + box.right - size.x) / 2), std::floor((box.top + box.bottom - size.y) / 2)};
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), height, at, SDL_Swap32(color), text);
}
