import resource
import textwrap

from core.threads import RequestThreads


def page_faults_in_a_loop(depth):
    if depth:
        return page_faults_in_a_loop(depth - 1)
    before = resource.getrusage(resource.RUSAGE_THREAD).ru_minflt
    for _ in range(100):
        textwrap.fill("Some calls deep")
    return resource.getrusage(resource.RUSAGE_THREAD).ru_minflt - before


def test_no_depth_of_calls_makes_a_loop_map_memory_on_every_turn():
    threads = RequestThreads(1)
    assert max(threads.submit(page_faults_in_a_loop, depth).result() for depth in range(400)) < 50
