"""Portraits as phones and artists save them, uploaded to a real server."""

import struct
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms
from pillow_heif import register_heif_opener

from campaigns.common.pictures import to_webp
from tests.remote import Remote
from tests.server import ROOT

pytestmark = pytest.mark.slow

DETAILS = "/characters/1/details/"
RED, BLUE = (255, 0, 0), (0, 0, 255)

register_heif_opener()


@pytest.fixture(scope="module")
def gm(demo):
    return Remote(demo, "gm")


def given(name):
    return (ROOT / "tests" / "inputs" / name).read_bytes()


def saved(image, kind, **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def red_on_the_left(size=(600, 300)):
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def turned_exif():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return exif.tobytes()


def turned_exif_with_resolution_as_text():
    orientation = struct.pack("<HHIHH", ExifTags.Base.Orientation, 3, 1, 6, 0)
    resolution = struct.pack("<HHI4s", ExifTags.Base.XResolution, 2, 3, b"72\0\0")
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + orientation + resolution + bytes(4)


def portrait_from(gm, file):
    sheet = gm.upload(DETAILS, "Save", portrait=file)
    assert "Saved." in sheet, sheet.soup.select(".error")
    return Image.open(BytesIO(gm.open(sheet.soup.select_one(".portrait")["src"]).body))


def colour_at(image, across, down):
    point = int(image.width * across), int(image.height * down)
    return pytest.approx(image.convert("RGB").getpixel(point), abs=12)


@pytest.mark.parametrize(
    ("make", "size"),
    [
        (lambda: saved(red_on_the_left((8160, 6144)), "JPEG", exif=turned_exif()), (386, 512)),
        (lambda: saved(red_on_the_left(), "HEIF", exif=turned_exif()), (256, 512)),
        (lambda: saved(red_on_the_left(), "JPEG", exif=turned_exif_with_resolution_as_text()), (256, 512)),
    ],
    ids=["50 MP", "HEIC", "a tag of the wrong type"],
)
def test_a_photo_taken_sideways_is_upright_and_whole(gm, make, size):
    portrait = portrait_from(gm, make())

    assert portrait.size == size
    assert (colour_at(portrait, 0.5, 0.1), colour_at(portrait, 0.5, 0.9)) == (RED, BLUE)
    assert not portrait.getexif()


def test_sixteen_bits_of_grey_stay_grey(gm):
    assert colour_at(portrait_from(gm, given("grey-16-bit.png")), 0.5, 0.5) == (128, 128, 128)


def test_a_standing_figure_keeps_its_head(gm):
    portrait, original = (
        portrait_from(gm, given("tall-portrait.png")),
        Image.open(BytesIO(given("tall-portrait.png"))),
    )

    assert portrait.size == (288, 512)
    assert colour_at(portrait, 0.5, 0.08) == original.getpixel((225, 64)) != original.getpixel((0, 0))


def test_a_tiny_file_of_a_huge_picture_is_refused(gm):
    assert "more than 16 megapixels" in gm.upload(DETAILS, "Save", portrait=given("huge-but-tiny.webp"))


def test_a_file_just_past_the_limit_is_said_to_be_over_it(gm):
    assert "That file is over 12 MB" in gm.upload(DETAILS, "Save", portrait=bytes(12_000_001))


def test_a_page_that_takes_a_file_takes_no_larger_a_form(gm):
    page = gm.press(DETAILS, "Save", notes="x" * 3_000_000)

    assert (page.status, "A form may have at most 2 MB" in page) == (413, True)


SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
# The same profile, with the names of its red and blue exchanged.
BGR = SRGB.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


@pytest.mark.parametrize(
    ("mode", "kind", "options", "left"),
    [
        ("CMYK", "JPEG", {}, RED),
        ("RGB", "JPEG", {"progressive": True, "exif": b"Exif\0\0damaged"}, RED),
        ("RGB", "MPO", {"save_all": True, "append_images": [Image.new("RGB", (9, 9))]}, RED),
        ("RGB", "PNG", {"icc_profile": BGR}, BLUE),
        ("RGB", "PNG", {"icc_profile": b"damaged", "exif": b"damaged"}, RED),
        ("L", "PNG", {"icc_profile": SRGB}, (76, 76, 76)),
        ("P", "GIF", {}, RED),
        ("RGBA", "WEBP", {}, RED),
    ],
    ids=range(8),
)
def test_other_ways_to_save_one(mode, kind, options, left):
    portrait = Image.open(BytesIO(to_webp(saved(red_on_the_left().convert(mode), kind, **options))))

    assert (portrait.size, colour_at(portrait, 0.1, 0.5)) == ((512, 256), left)


def test_a_clear_background_stays_clear():
    clear = saved(Image.new("RGBA", (9, 9)), "PNG", icc_profile=SRGB)

    assert Image.open(BytesIO(to_webp(clear))).getpixel((0, 0))[3] == 0
