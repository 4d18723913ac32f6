from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_info

from blackjack_server.advisor.dealer import _one_thread


def test_every_thread_that_advises_multiplies_on_one_core_and_puts_the_setting_back():
    def cores():
        return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}

    def cores_at_work():
        with _one_thread():
            return cores()

    before = cores()
    with ThreadPoolExecutor(1) as first, ThreadPoolExecutor(1) as second:
        assert all(pool.submit(cores_at_work).result() <= {1} for pool in (first, second))
    assert cores() == before
