from itertools import pairwise, product

import numpy as np
import pytest

from manager_desk.engine.models.hmm import Counts, HiddenMarkov, count

ORDERS = pytest.mark.parametrize("order", [1, 2])


def invented(order, states=3, symbols=4, seed=0):
    random = np.random.default_rng(seed)
    histories = states if order == 1 else (states + 1) * states
    return HiddenMarkov(
        random.dirichlet(np.ones(states), histories), random.dirichlet(np.ones(symbols), states)
    )


def history(model, path):
    if len(model.moves) == model.states:
        return path[-1]
    return (path[-2] if len(path) > 1 else model.states) * model.states + path[-1]


def every_path(model, sequence):
    """The joint chance of each path of states and the symbols, straight from the definition."""
    chances = {}
    for path in product(range(model.states), repeat=len(sequence)):
        moves = [model.moves[history(model, path[:step]), path[step]] for step in range(1, len(path))]
        chances[path] = np.prod(moves) * model.emissions[path, sequence].prod() / model.states
    return chances


def log_likelihood(model, sequences):
    """Σ log P(symbol | the symbols before it)."""
    total = 0
    for sequence in sequences:
        expected = np.vstack([model.start, model.filter(sequence)[:-1] @ model.transitions])
        total += np.log(np.vecdot(model.by_state(expected), model.emissions.T[sequence])).sum()
    return total


def simulate(model, length, random):
    path = [random.integers(model.states)]
    while len(path) < length:
        path.append(random.choice(model.states, p=model.moves[history(model, path)]))
    return np.array(path), (random.random((length, 1)) > model.emissions[path].cumsum(axis=1)).sum(axis=1)


@ORDERS
@pytest.mark.parametrize("length", [1, 2, 3, 6])
def test_likelihood_filter_and_viterbi_agree_with_enumeration(order, length):
    model = invented(order, seed=length)
    sequence = np.random.default_rng(length).integers(4, size=length)
    paths = every_path(model, sequence)
    total = sum(paths.values())
    last = [sum(chance for path, chance in paths.items() if path[-1] == state) / total for state in range(3)]
    assert log_likelihood(model, [sequence]) == pytest.approx(np.log(total))
    assert model.by_state(model.filter(sequence))[-1] == pytest.approx(last)
    assert tuple(model.viterbi(sequence)) == max(paths, key=paths.get)


@ORDERS
def test_a_round_of_baum_welch_is_counting_over_all_paths(order):
    model = invented(order)
    sequences = [np.array([0, 3, 1, 1, 2]), np.array([2, 0]), np.array([1])]
    nothing = Counts(np.zeros_like(model.moves), np.zeros_like(model.emissions))
    moves, emissions = (table.copy() for table in nothing)
    for sequence in sequences:
        paths = every_path(model, sequence)
        for path, chance in paths.items():
            share = chance / sum(paths.values())
            np.add.at(emissions, (path, sequence), share)
            for step in range(1, len(path)):
                moves[history(model, path[:step]), path[step]] += share
    refined = model.baum_welch(sequences, nothing, 1)
    expected = HiddenMarkov.from_counts(Counts(moves, emissions))
    assert refined.moves == pytest.approx(expected.moves)
    assert refined.emissions == pytest.approx(expected.emissions)


@ORDERS
def test_baum_welch_never_lowers_its_objective(order):
    random = np.random.default_rng(1)
    paths, sequences = zip(*(simulate(invented(order), n, random) for n in (40, 25, 3, 60)), strict=True)
    anchor = count([np.eye(3)[paths[0]]], sequences[:1], 4, order)
    model = invented(order, seed=9)
    objectives = []
    for _ in range(25):
        tables = zip(anchor, (model.moves, model.emissions), strict=True)
        objectives.append(
            log_likelihood(model, sequences) + sum(((n + 1) * np.log(p)).sum() for n, p in tables)
        )
        model = model.baum_welch(sequences, anchor, 1)
    assert all(later >= earlier - 1e-9 for earlier, later in pairwise(objectives))
    assert objectives[-1] > objectives[0] + 1


def test_counting_adds_one_to_every_outcome_and_skips_unknown_states():
    labels = np.array([[1, 0], [1, 0], [0, 1], [0, 0], [0, 1]])
    model = HiddenMarkov.from_counts(count([labels], [np.array([0, 0, 2, 1, 2])], 3, order=1))
    assert model.moves.tolist() == [[2 / 4, 2 / 4], [1 / 2, 1 / 2]]
    assert model.emissions.tolist() == [[3 / 5, 1 / 5, 1 / 5], [1 / 5, 1 / 5, 3 / 5]]


@ORDERS
def test_a_known_model_is_recovered_from_its_labels(order):
    truth = invented(order, seed=5)
    random = np.random.default_rng(2)
    paths, sequences = zip(*(simulate(truth, 100, random) for _ in range(120)), strict=True)
    counts = count([np.eye(3)[path] for path in paths], sequences, 4, order)
    found = HiddenMarkov.from_counts(counts).baum_welch(sequences, counts, 5)
    often = counts.moves.sum(axis=1) > 400
    often[3**order :] = False  # first steps are counted from all pairs
    assert often.sum() >= 3
    assert found.moves[often] == pytest.approx(truth.moves[often], abs=0.05)
    assert found.emissions == pytest.approx(truth.emissions, abs=0.03)


def test_a_long_sequence_does_not_underflow():
    model = invented(2)
    sequence = np.random.default_rng(3).integers(4, size=10_000)
    nothing = Counts(np.zeros_like(model.moves), np.zeros_like(model.emissions))
    assert (
        -30_000
        < log_likelihood(model, [sequence])
        < log_likelihood(model.baum_welch([sequence], nothing, 1), [sequence])
    )
    assert model.filter(sequence).sum(axis=1) == pytest.approx(1)
    assert len(set(model.viterbi(sequence)[-200:])) > 1


@ORDERS
@pytest.mark.parametrize("rarity", [1e-3, 1e-30, 1e-100])
def test_however_rare_the_symbols_they_are_counted_as_common_ones_would_be(order, rarity):
    model = invented(order)
    random = np.random.default_rng(4)
    sequences = [random.integers(4, size=length) for length in (300, 170)]
    nothing = Counts(np.zeros_like(model.moves), np.zeros_like(model.emissions))
    rare = HiddenMarkov(model.moves, model.emissions * rarity)
    refined, expected = (each.baum_welch(sequences, nothing, 1) for each in (rare, model))
    assert refined.moves == pytest.approx(expected.moves)
    assert refined.emissions == pytest.approx(expected.emissions)
