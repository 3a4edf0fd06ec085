"""Calling a provider's package as the table describes it."""

from quizzes.faq.apis import providers


def function(names, provider):
    return eval(providers()[provider].call, dict(names[provider]))


def call(names, provider, **arguments):
    return function(names, provider)(**names[provider]["request"] | arguments)
