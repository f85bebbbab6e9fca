"""The Bot API's ChatMember, with the fields that each status requires."""

from collections.abc import Collection

from bot.demo.errors import Json

_ADMIN_RIGHTS = (
    *("manage_chat", "delete_messages", "manage_video_chats", "restrict_members"),
    *("promote_members", "change_info", "invite_users", "pin_messages"),
    *("post_stories", "edit_stories", "delete_stories"),
)
_OTHER_RIGHTS = (
    *("send_audios", "send_videos", "send_video_notes", "send_voice_notes", "send_polls"),
    *("send_other_messages", "add_web_page_previews", "react_to_messages", "edit_tag"),
    *("change_info", "invite_users", "pin_messages", "manage_topics"),
)


def chat_member(user: Json, status: str, muted: Collection[str] = ()) -> Json:
    member: Json = {"status": status, "user": user}
    if status == "creator":
        member["is_anonymous"] = False
    elif status == "administrator":
        member |= {f"can_{right}": True for right in _ADMIN_RIGHTS}
        member |= {"is_anonymous": False, "can_be_edited": False}
    elif status == "kicked":
        member["until_date"] = 0
    elif status == "member" and muted:
        member |= {f"can_{right}": False for right in _OTHER_RIGHTS}
        member |= {
            "status": "restricted",
            "is_member": True,
            "until_date": 0,
            "can_send_messages": "text" not in muted,
            "can_send_photos": "photo" not in muted,
            "can_send_documents": "document" not in muted,
        }
    return member
