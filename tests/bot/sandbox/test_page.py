"""The page, in Chromium, with the test playing the bot's part."""

import aiohttp
import pytest
from playwright.async_api import expect

from bot.sandbox.cast import RANDOM, RESEARCHER, STAFF, SUPPORT
from bot.sandbox.examples import EXAMPLES
from tests.bot.sandbox.kit import actions, button, field, modal, option, plain, rich, section

MARKUP = "<img src=x onerror=alert(1)> & <b>bold</b>"
DROP = """([pane, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text.repeat(300000)], "größe #1.log"));
  document.querySelector(pane).dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.querySelector("#main textarea").dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


async def send(page, text):
    await page.locator("#main .composer textarea").fill(text)
    await expect(page.locator("#main .send")).to_be_enabled()
    await page.keyboard.press("Enter")


async def choose(page, text, item):
    message = page.locator("#main .message", has_text=text)
    await message.get_by_label("More actions").press("Enter")
    await page.get_by_role("menuitem", name=item).click()


async def test_from_starting_to_an_answered_thread(page, start):
    slack, tiny = await start(None)
    await page.goto(slack.origin)
    await expect(page.locator("#banner")).to_contain_text("Seenit is starting")
    await expect(page.locator(".card:disabled")).to_have_count(len(EXAMPLES))

    async with tiny.connected("socket"):
        await page.get_by_role("button", name="64-rank crash log").click()
        (post,) = await slack.until(lambda: tiny.events)
        confirm = {"title": plain("Sure?"), "text": plain("Really"), "confirm": plain("Yes"), "deny": plain("No")}
        blocks = [
            rich("preformatted", {"type": "text", "text": MARKUP}),
            section("<javascript:alert(1)|bad> <https://example.org|guide>"),
            actions(button("Dismiss", value="7", confirm=confirm)),
        ]
        await tiny.client.chat_postMessage(channel=SUPPORT, thread_ts=post["ts"], text="x", blocks=blocks)
        await tiny.client.reactions_add(channel=SUPPORT, timestamp=post["ts"], name="white_check_mark")

        await expect(page.locator("#thread pre")).to_have_text(MARKUP)
        await expect(page.locator("#thread .blocks a")).to_have_text(["guide"])
        await expect(page.locator("#main .reaction")).to_have_text("✅ 1")
        await page.get_by_role("button", name="Dismiss").click()
        await page.get_by_role("button", name="Yes").click()
        await slack.until(lambda: "actions" in tiny.bodies[-1])
        assert tiny.interaction["actions"][0]["value"] == "7"

        await page.set_viewport_size({"width": 380, "height": 700})
        await page.get_by_label("Reply in thread").last.fill("on a trn2")
        await page.keyboard.press("Enter")
        await slack.until(lambda: tiny.events[-1].get("thread_ts") == post["ts"])
        assert await page.evaluate("document.documentElement.scrollWidth") == 380
        await page.keyboard.press("Escape")
        await expect(page.get_by_role("button", name="2 replies")).to_be_visible()

        await page.set_viewport_size({"width": 1360, "height": 860})
        reply = slack.replies(SUPPORT, post["ts"])[0]
        await page.goto((await tiny.client.chat_getPermalink(channel=SUPPORT, message_ts=reply["ts"]))["permalink"])
        await expect(page.locator("#thread pre")).to_have_text(MARKUP)
        await send(page, "A post that gets no answer must not seem to have the last one")
        await expect(page.locator("#thread")).to_be_hidden()


async def test_posting_dropping_editing_and_deleting(page, pair):
    slack, tiny = pair
    await page.goto(slack.origin)
    await expect(page.locator("#status")).to_have_text("The bot is online")

    await page.evaluate(DROP, ["#main", "a log line\n"])
    await page.evaluate(PASTE, "x" * 50_000)
    await send(page, f"train.py {MARKUP}")
    (post,) = await slack.until(lambda: tiny.events)
    assert {file["name"]: file["size"] for file in post["files"]} == {"größe #1.log": 3_300_000, "Untitled.txt": 50_000}
    await expect(page.locator("#main .rich")).to_have_text(f"train.py {MARKUP}")

    await choose(page, "train.py", "Edit message")
    await expect(page.get_by_label("Edit message")).to_have_value(f"train.py {MARKUP}")
    await page.get_by_label("Edit message").fill("corrected")
    await page.keyboard.press("Enter")
    await choose(page, "(edited)", "Troubleshoot this")
    await slack.until(lambda: tiny.bodies[-1].get("callback_id") == "troubleshoot_message")
    assert tiny.interaction["message"]["text"] == "corrected"

    await choose(page, "corrected", "Delete message")
    await page.get_by_role("button", name="Delete", exact=True).click()
    await expect(page.locator(".message")).to_have_count(0)
    await page.get_by_role("link", name="random").click()
    await page.get_by_role("button", name="Invite Seenit").click()
    await expect(page.locator(".message")).to_contain_text("@Seenit has joined")
    assert slack.messages(RANDOM)[0]["inviter"] == RESEARCHER


async def test_command_form_and_home(page, pair):
    slack, tiny = pair
    await page.goto(slack.origin)
    tiny.acks.append({"text": "For your eyes"})
    await send(page, "/troubleshoot")
    await slack.until(lambda: tiny.bodies)
    inputs = [
        field("title"),
        field("platform", "static_select", options=[option("ezpz"), option("cerebras")]),
        field("flags", "checkboxes", options=[option("harmless")], initial_options=[option("harmless")], optional=True),
        field("log", "file_input"),
    ]
    view = (await tiny.client.views_open(trigger_id=tiny.interaction["trigger_id"], view=modal(*inputs)))["view"]

    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".input-error").first).to_have_text("This is required.")
    await page.get_by_label("title").fill("Typed before the update")
    await tiny.client.views_update(view_id=view["id"], view=modal(section("Updated"), *inputs))
    await expect(page.locator("dialog")).to_contain_text("Updated")
    await page.get_by_label("platform").select_option("cerebras")
    await page.get_by_label("Harmless").uncheck()
    await page.evaluate(DROP, [".file-input", "x"])
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator("dialog")).to_be_hidden()

    state = {block: entry["value"] for block, entry in tiny.interaction["view"]["state"]["values"].items()}
    assert state["title"]["value"] == "Typed before the update"
    assert (state["platform"]["selected_option"], state["flags"]["selected_options"]) == (option("cerebras"), [])
    assert state["log"]["files"][0]["size"] == 300_000

    await expect(page.locator(".message.private")).to_contain_text("For your eyes")
    await expect(page.get_by_role("link", name="support-staff")).to_have_count(0)
    await page.get_by_role("radio", name="Support lead").check()
    await expect(page.get_by_role("link", name="support-staff")).to_be_visible()
    await expect(page.locator(".message")).to_have_count(0)
    await page.get_by_role("link", name="App Home").click()
    await slack.until(lambda: tiny.events and tiny.events[-1]["user"] == STAFF)
    menu = {"type": "overflow", "options": [option("hide")]}
    await tiny.client.views_publish(user_id=STAFF, view={"type": "home", "blocks": [section("Fix", accessory=menu)]})
    await page.get_by_label("More options").click()
    await page.keyboard.press("Enter")
    await slack.until(lambda: "actions" in tiny.bodies[-1])
    assert tiny.interaction["actions"][0]["selected_option"] == option("hide")


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("GET", "/", {"Host": "rebound.example:3000"}),
        ("POST", "/sandbox/page/do", {"Host": "rebound.example", "Origin": "http://rebound.example"}),
        ("POST", "/sandbox/page/do", {"Origin": "https://elsewhere.example"}),
        ("POST", "/sandbox/page/upload", {}),
        ("GET", "/sandbox/page/live", {"Origin": "http://127.0.0.1:1"}),
    ],
)
async def test_other_sites_are_refused(start, method, path, headers):
    slack, _ = await start(None)
    body = {"do": "send", "user": RESEARCHER, "channel": SUPPORT, "text": "hello"}

    async with aiohttp.request(method, slack.origin + path, headers=headers, json=body) as response:
        assert response.status == 403
    assert slack.messages(SUPPORT) == []


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": " "}, "needs text or a file"),
        ({"text": "x" * 40_001}, "Attach the text as a file"),
        ({"text": "x" * 2_000_000}, "Attach it as a file"),
        ({"files": [{"name": "a.log", "id": "unknown"}]}, "Attach the file again"),
        ({"text": "/troubleshoot x", "thread": "1.0"}, "does not work in a thread"),
        ({"thread": "1.0"}, "no longer exists"),
        ({"do": "dance"}, "does not know that action"),
    ],
)
async def test_an_impossible_post_says_why(start, fields, reason):
    slack, _ = await start(None)
    body = {"do": "send", "user": RESEARCHER, "channel": SUPPORT, "text": "hello"} | fields

    url, headers = f"{slack.origin}/sandbox/page/do", {"Origin": slack.origin}
    async with aiohttp.request("POST", url, headers=headers, json=body) as response:
        assert reason in (await response.json())["error"]


async def test_an_uploaded_web_page_is_only_ever_a_download(pair):
    slack, tiny = pair
    await slack.post(RESEARCHER, SUPPORT, "", files=[("report.html", MARKUP.encode())])

    url = f"{slack.origin}/sandbox/page/files/{tiny.events[0]['files'][0]['id']}"
    async with aiohttp.request("GET", url) as response:
        assert response.content_disposition.type == "attachment"
