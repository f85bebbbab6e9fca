"""Italian. Its texts are in `messages.po`."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="Italiano",
    descriptions=("442fa53b14d5", "1103bf205ce6", "663d5518bdcb", "be9bbb09a2a2", "43990a501931"),
    commands={
        "nuova": "newgame", "entra": "join", "esci": "leave", "tavolo": "table", "mano": "hand",
        "punti": "score", "pausa": "pause", "riprendi": "resume", "termina": "endgame",
        "impostazioni": "settings", "regole": "rules", "aiuto": "help", "inizia": "startgame",
        "espelli": "kick", "avvisami": "notify", "statistiche": "stats", "classifica": "top",
        "esporta": "export", "riservatezza": "privacy", "dimenticami": "forgetme",
        "fuso": "timezone", "amici": "friends", "rinomina": "rename", "annuncia": "announce",
    },
    periods={"mese": "month", "anno": "year"},
    verbs=synonyms({
        "pesca pesco pescare prendi_due_carte prendo_due_carte": "draw",
        "prendi prendo prendere raccogli raccolgo prendi_tutto prendo_tutto": "take",
        "cala calo calare metti metto gioca gioco apri apro scendo": "meld",
        "metti_da_parte metto_da_parte da_parte": "set_aside",
        "attacca attacco attaccare aggiungi aggiungo lega lego": "add",
        "scarta scarto scartare butta butto butta_via butto_via": "discard",
        "taglia taglio alza alzo": "cut",
        "cala_tutto calo_tutto cala_tutte metti_tutto metti_giu_tutto": "lay_all",
        "ritira annulla": "undo",
        "deseleziona togli": "clear",
        "altre altro": "more",
        "altri_modi": "other_ways",
        "si ok va_bene certo conferma confermo": "yes",
        "no indietro torna_indietro lascia_stare": "no",
        "idee": "ideas",
        "chiudi chiudo chiudi_la_mano chiudo_la_mano chiudi_la_smazzata": "close",
        "apri_con_150 apro_con_150": "opening",
        "calata_migliore": "melds",
        "attacca_tutto attacco_tutto": "additions",
        "ordina": "sort",
        "aggiorna": "refresh",
        "mosse storia": "history",
        "avanti prossima prossima_mano prossima_smazzata nuova_smazzata": "next_hand",
        "aiuto": "help",
    }),
    ranks=synonyms({
        "due": 2, "tre": 3, "quattro": 4, "cinque": 5, "sei": 6, "sette": 7, "otto": 8, "nove": 9,
        "dieci": 10, "fante": 11, "donna regina": 12, "re kappa": 13, "asso": 14,
    }),
    plurals=synonyms({"fanti": 11, "donne regine": 12, "assi": 14}),
    suits=synonyms({
        "p picche": (SPADES,), "c cuori cuore": (HEARTS,), "q quadri": (DIAMONDS,),
        "f fiori fiore": (CLUBS,), "rosso rossa rossi rosse": (HEARTS, DIAMONDS),
        "nero nera neri nere": (SPADES, CLUBS),
    }),
    numbers={"uno": 1},
    ordinals=synonyms(
        {"primo prima": 1, "secondo seconda": 2, "terzo terza": 3, "quarto quarta": 4}
    ),
    roles=synonyms({
        "jolly": "joker", "matta pinella": "wild", "matte pinelle": "wilds",
        "di del della dell": "of",
        "a al allo alla all su sul sullo sulla sull nel nella": "to",
        "da dal dalla dall dagli": "from",
        "ai agli alle sui sugli sulle": "to_many",
        "un una": "one", "coppia": "pair", "i gli le dei degli delle tutti tutte": "many",
        "e ed piu poi": "and",
        "come al_posto_di al_posto_del al_posto_della al_posto_dell": "as",
        "basso sotto inizio sinistra": "low", "alto sopra fine destra": "high",
        "carte": "cards",
        "tris poker": "set", "scala": "run", "calata calate combinazione numero": "meld",
        "pozzo scarti carta_in_cima": "pile", "mazzo tallone": "stock", "tavolo terra": "table",
        "il lo la l mio mia miei mie nostro nostra nostri nostre con col in "
        "carta giu anche io voglio ora adesso per_favore grazie lo_stesso comunque "
        "queste modo ho_letto carte_lette scelte": "filler",
    }),
)  # fmt: skip
