"""What mail clients write above a quoted message, in their own language, whatever the text's."""

from .words import word_set

FROM = ("From", "Von", "De", "Da", "Van", "Från", "Fra", "Od", "От")
DATE = word_set("date sent datum gesendet envoyé enviado fecha data inviato verzonden skickat дата")
SUBJECT = word_set("subject betreff objet asunto assunto oggetto onderwerp ämne emne temat тема")
OTHER = word_set(
    "to cc bcc reply-to importance attachments message-id in-reply-to references mime-version "
    "content-type content-transfer-encoding an kopie à para a aan till til do кому"
)
ON = ("On", "Am", "Le", "El", "Em", "Il giorno", "Op", "Den")
WROTE = (
    *("wrote", "writes", "schrieb", "a écrit", "escribió", "escreveu"),
    *("ha scritto", "schreef", "skrev"),
)
FORWARDED = (
    r"original message|(?:begin )?forwarded message|ursprüngliche nachricht"
    r"|weitergeleitete nachricht|message d'origine|message transféré|mensaje original"
)
REPLY_PREFIX = r"re|fwd?|aw|wg|sv|tr|rv"
