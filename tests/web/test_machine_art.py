"""The machine's template and card images."""
import io

import pytest
from PIL import Image

from videopoker.art.photos import read_photo
from videopoker.rules import InputError
from videopoker.web import media
from videopoker.web.templating import Templates


@pytest.mark.parametrize("value", range(1, 7))
def test_die_has_one_distinct_pip_per_point(value):
    html = Templates().render_macro("machine", "render_die", value)
    pips = [str(element).split("/>")[0] for element in html.split("<circle")[1:]]
    assert len(pips) == len(set(pips)) == value


def test_large_index_faces_are_distinct_and_smaller_than_full_faces():
    faces = media.FACES.values()
    large_index_images = {media.encode_face(face, False, True) for face in faces}
    full_images = {media.encode_face(face, False, False) for face in faces}
    assert len(large_index_images | full_images) == 2 * len(faces)
    assert sum(map(len, large_index_images)) < sum(map(len, full_images))


def test_uploaded_eps_is_rejected_as_unsupported():
    buffer = io.BytesIO()
    Image.new("RGB", (4, 4)).save(buffer, "EPS")
    with pytest.raises(InputError, match="not a picture in a supported format"):
        read_photo("photo.eps", 4, buffer.getvalue())
