"""Signing in with a card."""

from django.views.generic import TemplateView


class CardView(TemplateView):
    template_name = "form_page.html"
