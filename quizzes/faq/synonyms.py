"""Words that say much the same in a question, in French and English."""

from itertools import groupby

# As `words_of` spells them. A star, after four letters or more, stands for any ending.
_GROUPS = {
    "same": "meme memes identique* pareil* same identical egal* equivalent*",
    "differ": "differ* disting* nuance versus vs compar* confond* contre",
    "change": "chang* varie* vary varies modifi* autre another",
    "random": (
        "hasard aleatoire* random* sort tirage* tire tires tiree tirer loterie lottery roue wheel"
        " dice pioch* draw* sampl* echantillon*"
    ),
    "repeat": "repet* repeat* boucl* loop* rond cycl* radot* redit* redond* rabach*",
    "stop": (
        "arret* sarret* stop* termin* fini finie finir finit finish* end ends ended fin"
        " interromp* halt* done"
    ),
    "cut": "coup coupe* cut cuts cutting tronq* truncat* chop* amput*",
    "remove": "elimin* supprim* enlev* retir* vire* ecarte* exclu* remov* discard* drop* jete*",
    "keep": "gard* conserv* keep* kept retenu* surviv* restant* remain* inclu*",
    "choose": "chois* choix pick* choos* chosen select* decid* decision",
    "high": (
        "haut* eleve* augment* monte monter montant max maximum fond high* rais* increas* crank*"
        " pouss*"
    ),
    "low": (
        "bas basse* baiss* faible* redui* descend* diminu* low lower lowers lowered lowering"
        " lowest decreas* minim*"
    ),
    "zero": "0 0.0 zero nulle",
    "unlikely": "improbable* rare* unlikely outsider* inattendu*",
    "favourite": "favori* favourite meilleur* best premier likely probable",
    "true": (
        "vrai vraie* verite verac* verid* exact exacte* fiab* correct* true truth* accura* trust*"
        " confiance reliab*"
    ),
    "false": (
        "faux fausse* ment mentir mensonge* lie lies lying wrong false tromp* erreur* betise*"
        " halluc* haluc* mistake*"
    ),
    "gibberish": (
        "charabia incoheren* illisible* incomprehensible* absurde* baragouin gibberish nonsense"
        " garbage bouillie importe delir*"
    ),
    "invent": "invent* fabriq* made",
    "product": (
        "chatgpt gpt claude gemini mistral llama copilot deepseek openai llm llms ia ai grok"
    ),
    "seed": "seed* graine*",
    "greedy": "glouton* greedy argmax",
    "topp": "topp nucleus noyau",
    "beam": "beam* faisceau*",
    "grey": "gris* grey* gray* pale pales estomp* dimmed faded",
    "space": "espace* lespace space* blanc whitespace blank",
    "letter": "lettre* caractere* letter* character* char chars",
    "word": "mot mots word*",
    "sentence": "phrase* sentence*",
    "divide": "divis* divid*",
    "percent": "% pourcent* percent* probabilit* chance*",
    "together": "ensemble simultan* combin* cumuler together both deux",
    "order": "ordre order avant apres before after abord first enchain* pipeline",
    "exceed": "depass* exced* exceed* franchi* overshoot* cross* seuil threshold dessus above",
    "advice": "conseil* recommand* recommend* ideal* suggest* should optimal*",
    "prefer": "mieux better prefer* plutot lequel laquelle",
    "task": (
        "code coder coding traduction tradui* translat* histoire* fiction conte story stories"
        " roman poem* poesie poetry resum* summar* chatbot creati* factuel* factual"
    ),
    "setting": "regl* parametr* setting* parameter* curseur* slider* valeur* value* config*",
    "quiz": "quiz* qcm test questionnaire valid* check evaluation exam*",
    "unlock": "debloq* bloq* verrou* deverrou* unlock* lock*",
    "retry": "reessa* retent* refaire recommenc* retry tentative* attempt* repass*",
    "lost": "perd* perte lost lose disparu* efface* gone reset vanish*",
    "progress": "progress* avancement sauvegard* restaure* restauration restor* save* backup",
    "device": (
        "ordi ordinateur* pc telephone tel portable tablette navigateur appareil* browser device"
        " phone laptop computer"
    ),
    "penalty": "penal* malus punir",
    "formula": "formule* calcul* math* equation formula* compute computed",
    "yet": "pourtant mais malgre but yet still despite",
    "why": "pourquoi why",
    "what": "quoi what signifi* mean* defin* explique* explain*",
    "token": "token* jeton*",
    "model": "model*",
    "text": "text* reponse* sortie resultat* output* answer* reply result*",
    "temperature": "temperature*",
    "topk": "topk",
}
_GROUP_OF = {word: group for group, words in _GROUPS.items() for word in words.split()}
# Longer prefixes first.
_STARTS = sorted((it[:-1] for it in _GROUP_OF if it.endswith("*")), reverse=True)
_STARTS_BY_FOUR = {four: list(starts) for four, starts in groupby(_STARTS, lambda it: it[:4])}


def meaning_of(word: str) -> str | None:
    """The name of the word's group, if it has one."""
    if word in _GROUP_OF:
        return _GROUP_OF[word]
    for start in _STARTS_BY_FOUR.get(word[:4], ()):
        if word.startswith(start):
            return _GROUP_OF[f"{start}*"]
    return None
