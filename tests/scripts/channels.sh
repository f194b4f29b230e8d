#!/bin/bash
# The shared channels lay out what several logics put in them. Each scene is a tick of tests/library/channels.ast.
source "$(dirname "$0")/harness.sh"

"$ASTERISMC" build "$ROOT/tests/library/channels.ast" -o "$SCRATCH/scenes" || exit

scene() {
    "$SCRATCH/scenes" --ticks "$1" --screenshot scene.png
}

# box_of RRGGBB [WIDTHxHEIGHT+X+Y]: the box around the pixels of that colour, in that part of the picture.
box_of() {
    convert scene.png -crop "${2:-160x120+0+0}" -background black -flatten -fill black +opaque "#$1" -format %@ info:
}

an_icon_makes_room_for_a_bar_from_another_logic() {
    scene 1
    expect_equal "$(box_of 00ff00 40x120+0+0)" 8x2+20+37
    expect_equal "$(box_of ff0000 40x120+0+0)" 1x7+28+28
    expect_equal "$(box_of ff0000 40x120+40+0)" 1x7+68+31
    expect_equal "$(box_of 00ff00 40x120+80+0)" 1x2+100+37
}

the_hud_stacks_from_each_edge() {
    scene 2
    expect_equal "$(box_of ff00ff) $(box_of 00ff00 160x30+0+0)" "5x7+4+4 10x5+4+15"
    expect_equal "$(box_of ffff00) $(box_of 00ffff)" "5x7+151+108 5x7+151+98"
    expect_equal "$(box_of ff8000) $(box_of 8000ff)" "5x7+140+4 5x7+148+4"
}

a_menu_is_centred_and_marks_its_choice() {
    scene 3
    expect_equal "$(box_of aab2d5) $(box_of ffe066)" "126x28+17+46 14x7+22+61"
}

speech_wraps_and_its_answers_stand_over_it() {
    scene 4
    expect_equal "$(box_of ffffff) $(box_of ffe066)" "107x17+10+82 14x7+10+62"
}

the_box_grows_to_hold_japanese() {
    scene 9
    expect_equal "$(box_of aab2d5)" 150x47+5+5
    [[ $(box_of ffffff) == "$(box_of ffffff 148x45+6+6)" ]]
}

a_long_menu_wraps_and_shows_the_chosen_page() {
    scene 10
    expect_equal "$(box_of aab2d5 160x120+0+0)" 126x110+17+5
    [[ $(box_of ffe066) == *x17+22+10 ]]
    scene 11
    expect_equal "$(box_of ffe066)" 14x7+22+10
}

# Every line ends with a bar 8 pixels high, which is in column 99 if the line was measured rightly.
text_is_measured_as_it_is_drawn() {
    scene 12
    expect_equal "$(convert scene.png -crop 1x1000+99+0 -depth 8 txt: | grep -c '#FFFFFF')" $((95 * 8))
    convert scene.png -crop 60x1000+100+0 -depth 8 txt:beyond
    expect_not_in beyond '#FFFFFF'
}

# The card has a title and a hint, and the mistake has a longer title and words.
a_mistake_takes_the_place_of_a_card() {
    scene 13
    expect_equal "$(box_of ffe066) $(box_of aab2d5) $(box_of 00ff00 | cut -c1-3)" "10x14+75+44 5x7+78+102 0x0"
    scene 14
    expect_equal "$(box_of ffffff) $(box_of aab2d5 | cut -c1-3)" "5x7+78+70 0x0"
}

# The landmark is at (500, 300), and the weighted mean of the two foci at (510, 300).
the_camera_shows_the_landmark() {
    scene "$1"
    expect_equal "$(box_of 0000ff)" "$2"
}

check an_icon_makes_room_for_a_bar_from_another_logic
check the_hud_stacks_from_each_edge
check a_menu_is_centred_and_marks_its_choice
check speech_wraps_and_its_answers_stand_over_it
check the_box_grows_to_hold_japanese
check a_long_menu_wraps_and_shows_the_chosen_page
check text_is_measured_as_it_is_drawn
check a_mistake_takes_the_place_of_a_card
check the_camera_shows_the_landmark 5 2x2+70+60
check the_camera_shows_the_landmark 6 2x2+140+60
check the_camera_shows_the_landmark 7 4x4+60+60
check the_camera_shows_the_landmark 8 2x2+79+64
finish
