"""First names common in Italian schools: evidence of which way round a list is written."""

from insiemi_engine.classroom.spelling import name_key

_COMMON = """
ada adam adele agata agnese ahmed alberto alessandra alessandro alessia alessio alex alice amir
andrea angela angelica anita anna antonio arianna asia aurora azzurra beatrice benedetta bianca
camilla carla carlo carlotta carmine carolina caterina cecilia chiara christian ciro clara claudia
claudio cristian cristina damiano daniel daniele dario david davide diana diego domenico edoardo
elena eleonora elia elisa elisabetta emanuele emily emma enea enrico erika ettore eva fabio fatima
federica federico filippo flavio francesca francesco gabriel gabriele gaia giacomo giada gianluca
ginevra gioele gioia giorgia giorgio giovanni giulia giulio giuseppe grazia greta ilaria irene
isabel isabella jacopo kevin laura lavinia leonardo letizia linda lisa lorenzo luca lucia lucrezia
ludovica luigi luisa manuel marco margherita maria mario marta martina massimo matilde matteo mattia
melissa mia michela michele miriam mirko mohamed nathan niccolo nicola nicolas nicole nicolo nina
noah noemi omar paola paolo pia pietro pio rachele raffaele rebecca riccardo rita roberta roberto
salvatore samuel samuele sara serena silvia simone sofia sole stefano teresa thomas tommaso
valentina valeria valerio veronica vincenzo viola virginia vittoria vittorio yasmin youssef
"""
_KNOWN = frozenset(_COMMON.split())


def is_first_name(text: str) -> bool:
    words = name_key(text)
    return bool(words) and _KNOWN.issuperset(words)
