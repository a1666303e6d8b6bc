"""Predict-first questions. They are plain HTML, so they work with no kernel and on GitHub."""

from guessing.aids.bank import entry
from guessing.cards import card, code, folded, inline, prose


def question(name: str) -> None:
    """Ask a question whose every option explains itself when it is clicked."""
    asked = entry("question", name)
    html = prose(asked["ask"]) + (code(asked["code"].strip("\n")) if "code" in asked else "")
    for option in asked["options"]:
        verdict = "✓ Yes." if option.get("right") else "✗ Not this one."
        html += folded(
            inline(option["text"]),
            f"<strong>{verdict}</strong> {inline(option['why'])}",
            as_button=True,
        )
    options = [f"- {option['text']}" for option in asked["options"]]
    text = "\n".join([asked["ask"], asked.get("code", "").strip("\n"), *options])
    card("Decide first, then click your answer", text, html=html).show()
