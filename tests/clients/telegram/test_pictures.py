import html
import io
import random
import re

import pytest
from PIL import Image, ImageChops, ImageDraw

from blackjack_clients.machine.card_files import FOLDER, card_file
from blackjack_clients.telegram.markup import as_html
from blackjack_clients.telegram.render import fonts
from blackjack_clients.telegram.render.caption import caption
from blackjack_clients.telegram.render.image import draw_table, drawable_name
from blackjack_protocol.cards import DECK
from blackjack_protocol.view.scene import scene_of
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.scenes import ShownSeat
from tests.support.hands import Felt, random_step


def test_there_are_52_different_faces_and_a_back():
    files = {card_file(card) for card in (*DECK, None)}
    assert files == set(FOLDER.iterdir()) and len({file.read_bytes() for file in files}) == 53
    assert {"ace_spades.png", "10_hearts.png", "jack_diamonds.png", "card_back.png"} < {file.name for file in files}


@pytest.mark.parametrize(("rank", "pips"), list(zip("A23456789T", range(1, 11), strict=True)))
def test_a_face_has_as_many_pips_as_its_rank(rank, pips):
    face = Image.open(card_file(rank + "D")).convert("RGBA").resize((100, 140))
    ink = face.getchannel("G").crop((27, 10, 73, 130)).point(lambda green: 255 * (green < 90))
    for _ in range(pips):
        ImageDraw.floodfill(ink, divmod(ink.tobytes().index(255), ink.width)[::-1], 0)
    assert ink.getbbox() is None


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë 🎲", "Zoë"),
        ("Łukasz", "Łukasz"),
        ("Ⓐⓝⓝ", "Ann"),
        ("Наташа", "Наташа"),
        ("Weiß ❤️ O’Neil", "Weiß O’Neil"),
        ("Ann (seat 3)", "Ann (seat 3)"),
        ("Li 李", "Li 李"),
        ("Işıl さくら", "Işıl さくら"),
        ("ليلى", "ليلى"),
        ("თამარ", "tamar"),
        ("🎲", "Seat 3"),
        ("👩🏽‍💻🇫🇷", "Seat 3"),
        ("<b>", "<b>"),
    ],
)
def test_a_name_is_drawn_only_in_letters_that_the_font_has(name, drawn):
    assert drawable_name(ShownSeat(3, "", f"{name} (seat 3)", name, 0)) == drawn


def test_arabic_is_joined_and_runs_from_the_right():
    first, last = (fonts.lettering(letter, 40).getbbox() for letter in "اب")
    assert fonts.lettering("ببب", 40).width < 2 * fonts.lettering("ب", 40).width
    tall_alif = fonts.lettering("اب", 40).crop((0, 0, 999, last[1] - 2)).getbbox()
    assert first[1] < last[1] and tall_alif[0] > last[2] - 4


def test_the_picture_follows_the_cards():
    felt = Felt("2 T 2 7 3")
    felt.bet()
    before = Image.open(io.BytesIO(draw_table(scene_of(felt.state, 1))))
    felt.moves("hit")
    _, top, _, _ = ImageChops.difference(before, Image.open(io.BytesIO(draw_table(scene_of(felt.state, 1))))).getbbox()
    assert top > before.height * 0.4


@pytest.mark.parametrize("spots", [1, 3])
def test_the_fullest_table_fits_a_caption_and_a_small_photo(spots):
    rules = {"max_hands": 4, "spots": spots, "split_by": "value", "starting_funds": 10**9, "max_bet": 10**7}
    felt = Felt("T J Q K " * 4 * spots, seated=0, decks=8, **rules)
    for seat in range(7):
        felt.do("😀" * 31 + str(seat), requests.Join)
    for seat in felt.state.seats:
        felt.do(seat.name, requests.Bet, amount=10**7, spots=spots)
    while turn := felt.state.turn:
        felt.moves("split" if "split" in turn.moves else "hit")
    scene = scene_of(felt.state, 1)
    text = html.unescape(re.sub("<.*?>", "", as_html(caption(scene, felt.state, {}))))
    assert len(text.encode("utf-16-le")) <= 2048 and text.count("funds") == 7
    assert len(draw_table(scene)) < 100_000


def test_any_state_can_be_told():
    felt, chance = Felt(preset="vegas"), random.Random(5)
    for step in range(400):
        random_step(felt, chance)
        state = felt.state
        for round in {state.round or 1, state.round + (state.phase == "betting")}:
            scene = scene_of(state, round)
            assert as_html(caption(scene, state, {})).startswith(f"<b>Round {round}</b>")
            assert step % 40 or len(draw_table(scene)) < 100_000
