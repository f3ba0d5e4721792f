"""Use a budget that the solver left largely empty."""

from ..analysis.readability.dependence import Dependence
from ..methods.building.ordering import entities
from ..methods.building.repeats import repeats
from ..methods.plan import Plan, Request

FULL = 0.85  # of the budget
LEAST_NEW = 3  # content words that a sentence adds
NEW_SHARE = 0.5  # of its own


def filled(request: Request, plan: Plan, chosen: list[int]) -> list[int]:
    """For a plan that follows the rules of readability, add the best informative sentences that
    fit, until the summary is nearly full. Those with a doubtful pronoun come last."""
    needs, arrays = plan.requires, request.text
    if not isinstance(needs, Dependence) or request.counts_sentences or not chosen:
        return chosen
    lengths = request.lengths.tolist()
    room, spare = request.budget - sum(lengths[i] for i in chosen), (1 - FULL) * request.budget
    if room <= spare:
        return chosen
    taken = dict.fromkeys(chosen)
    ranking = [i for i in request.ranking(plan.scores).tolist() if lengths[i] <= room]
    said = {term for i in chosen for term in entities(arrays, i)} if ranking else set()
    for may_doubt in (False, True):
        for sentence in ranking:
            if (
                sentence in taken
                or lengths[sentence] > room
                or not plan.has_required_context(sentence)
            ):
                continue
            new = [i for i in needs.bundle(sentence) or () if i not in taken]
            length = sum(lengths[i] for i in new)
            if length > room or (not may_doubt and any(map(needs.doubt, new))):
                continue
            terms = {term for i in new for term in entities(arrays, i)}
            is_informative = len(terms - said) >= max(LEAST_NEW, NEW_SHARE * len(terms))
            if is_informative and not _is_reworded(request, list(taken), new):
                taken.update(dict.fromkeys(new))
                said |= terms
                room -= length
                if room <= spare:
                    return list(taken)
    return list(taken)


def _is_reworded(request: Request, taken: list[int], new: list[int]) -> bool:
    pairs = repeats(request, taken + new) if request.encoder else ()
    return any(later >= len(taken) for _, later in pairs)
